#include "server/protocols/tools.h"

#include <set>

#include "base/log.h"
#include "base/strings.h"

namespace hf2q::server {

Tool read_tool(const Field& tool, std::string_view schema_key) {
  Tool result{.name = tool["name"].text()};
  if (const Field description = tool["description"]) result.description = description.text();
  if (const Field schema = tool[schema_key]) result.parameters = schema.object_json();
  return result;
}

ToolChoice::Kind read_tool_mode(const Field& mode) {
  const std::string word = mode ? mode.one_of({"auto", "none", "required"}) : "auto";
  if (word == "auto") return ToolChoice::Kind::kAuto;
  return word == "none" ? ToolChoice::Kind::kNone : ToolChoice::Kind::kRequired;
}

void keep_tools(Conversation& conversation, const std::vector<std::string>& names,
                const Field& field) {
  std::set<std::string> unmatched(names.begin(), names.end());
  std::erase_if(conversation.tools, [&](const Tool& tool) { return !unmatched.erase(tool.name); });
  if (!unmatched.empty()) {
    field.fail(
        fmt::format("names {}, which is not among the tools", json_quote(*unmatched.begin())));
  }
}

void report_skipped_tools(const Call& call, const std::vector<std::string>& types) {
  if (types.empty()) return;
  const std::string list = join(types, ", ").substr(0, 256);
  call.http.add_header("x-hf2q-skipped-tools", list);
  log::warning("the model is not offered these hosted tools: {}", list);
}

}  // namespace hf2q::server
