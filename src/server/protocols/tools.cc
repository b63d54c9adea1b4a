#include "server/protocols/tools.h"

#include <algorithm>
#include <set>

#include "base/log.h"
#include "base/strings.h"
#include "server/protocols/fields.h"

namespace hf2q::server {
namespace {

ToolChoice::Kind read_tool_mode(const Field& mode) {
  const std::string word = mode ? mode.one_of({"auto", "none", "required", "any"}) : "auto";
  if (word == "auto") return ToolChoice::Kind::kAuto;
  return word == "none" ? ToolChoice::Kind::kNone : ToolChoice::Kind::kRequired;
}

// `field` is blamed for an unknown name.
void keep_tools(Conversation& conversation, const std::vector<std::string>& names,
                const Field& field) {
  std::set<std::string> unmatched(names.begin(), names.end());
  std::erase_if(conversation.tools, [&](const Tool& tool) { return !unmatched.erase(tool.name); });
  if (!unmatched.empty()) {
    field.fail(
        fmt::format("names {}, which is not among the tools", json_quote(*unmatched.begin())));
  }
}

}  // namespace

Tool read_tool(const Field& tool, std::string_view schema_key) {
  Tool result{.name = tool["name"].text()};
  if (const Field description = tool["description"]) result.description = description.text();
  result.parameters = tool[schema_key].json_or("");
  result.strict = tool["strict"].boolean().value_or(false);
  return result;
}

void add_or_replace(std::vector<Tool>& tools, Tool tool) {
  const auto same = std::find_if(tools.begin(), tools.end(),
                                 [&](const Tool& other) { return other.name == tool.name; });
  (same == tools.end() ? tools.emplace_back() : *same) = std::move(tool);
}

void read_tool_choice(Conversation& conversation, const Field& body,
                      const ChoiceSpelling& spelling) {
  ToolChoice& choice = conversation.tool_choice;
  choice.parallel = body["parallel_tool_calls"].boolean().value_or(true);
  const Field field = body["tool_choice"];
  if (!field.is_object()) {
    choice.kind = read_tool_mode(field);
    return;
  }
  const std::string type = spelling.names_custom_tools
                               ? field["type"].one_of({"function", "custom", "allowed_tools"})
                               : field["type"].one_of({"function", "allowed_tools"});
  if (type != "allowed_tools") {
    choice.kind = ToolChoice::Kind::kNamed;
    choice.name = spelling.name_of(field);
    return;
  }
  const Field allowed = spelling.nests_allowed_tools ? field["allowed_tools"] : field;
  choice.kind = read_tool_mode(allowed["mode"]);
  std::vector<std::string> names;
  for (const Field& tool : allowed["tools"].required().items()) {
    const std::string kind = tool["type"].text_or("function");
    if (kind == "function" || kind == "custom") names.push_back(spelling.name_of(tool));
  }
  keep_tools(conversation, names, allowed["tools"]);
}

void read_function_tools(Conversation& conversation, const Call& call, const Field& body) {
  std::vector<std::string> skipped;
  for (const Field& tool : body["tools"].items()) {
    const std::string type = tool["type"].text_or("function");
    if (type == "custom") tool["type"].fail("can be custom only on /v1/responses");
    if (type == "function") {
      conversation.tools.push_back(read_tool(tool["function"], "parameters"));
    } else {
      skipped.push_back(type);
    }
  }
  report_skipped_tools(call, skipped);
  const auto name_of = [](const Field& tool) { return tool["function"]["name"].text(); };
  read_tool_choice(conversation, body, {.nests_allowed_tools = true, .name_of = name_of});
}

ToolCall read_call(std::string id, const Field& function) {
  const Field arguments = function.required()["arguments"];
  return {.id = std::move(id),
          .name = function["name"].text(),
          .arguments = arguments.is_object() ? arguments.object_json() : arguments.text_or("{}")};
}

void report_skipped_tools(const Call& call, const std::vector<std::string>& types) {
  if (types.empty()) return;
  report_in_header(call, "x-hf2q-skipped-tools", types);
  log::warning("the model is not offered these hosted tools: {:.256}", join(types, ", "));
}

}  // namespace hf2q::server
