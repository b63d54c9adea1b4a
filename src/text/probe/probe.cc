#include "text/probe/probe.h"

#include <cctype>

#include "base/error.h"
#include "text/reply/marked_text.h"
#include "text/reply/pattern.h"

namespace hf2q {

std::string Probe::render(const std::vector<Turn>& turns, jinja::Dict variables,
                          bool add_generation_prompt) const {
  if (!variables.find("enable_thinking")) {
    variables.set("enable_thinking", jinja::Value::boolean(true));
  }
  // Some templates walk a schema, and fail on any but the plainest.
  constexpr std::string_view kSchema = R"({"type": "object", "required": ["key_one"],
      "properties": {"key_one": {"type": "string", "description": "A text"}}})";
  const std::vector<Tool> tools = has_tools ? probe_tools(kSchema) : std::vector<Tool>();
  try {
    return chat_template.render(turns, tools, add_generation_prompt, variables, dialect)
        .text.bytes();
  } catch (const InputError&) {
    return "";
  }
}

std::string Probe::generation_prompt(bool thinking) const {
  jinja::Dict variables;
  variables.set("enable_thinking", jinja::Value::boolean(thinking));
  return std::string(text_after(render({says(ChatRole::kUser, "@ask")}, variables), "@ask"));
}

std::string Probe::after_ask(const Turn& reply) const {
  return std::string(text_after(render({says(ChatRole::kUser, "@ask"), reply}, {}, false), "@ask"));
}

std::string_view Probe::until_stop(std::string_view text) const {
  const Tokenizer& tokenizer = index.tokenizer();
  for (const Token stop : tokenizer.stop_tokens()) {
    if (tokenizer.is_marker(stop)) text = text.substr(0, text.find(tokenizer.piece(stop)));
  }
  return text;
}

bool Probe::has_marker(std::string_view text) const {
  return !markers_in(index.tokenizer(), text).empty();
}

std::vector<Tool> probe_tools(std::string_view schema) {
  std::vector<Tool> tools;
  for (const std::string_view name : kProbeToolNames) {
    tools.push_back({std::string(name), "@description", std::string(schema)});
  }
  return tools;
}

Turn says(ChatRole role, std::string_view text) { return {role, jinja::Text(text)}; }

ToolCall probe_call(int index, std::string_view arguments, CallSyntax::Ids ids) {
  const std::string_view name = kProbeToolNames[index];
  return {numbered_call_id(ids, name, index), std::string(name), std::string(arguments)};
}

Turn result_of(const ToolCall& call) {
  Turn result = says(ChatRole::kTool, "@result");
  result.call_id = call.id;
  return result;
}

bool in_order(std::string_view text, std::initializer_list<std::string_view> parts) {
  size_t at = 0;
  for (const std::string_view part : parts) at = text.find(part, at);
  return at != text.npos;
}

std::string_view text_before(std::string_view text, std::string_view part) {
  const size_t at = text.find(part);
  return text.substr(0, at == text.npos ? 0 : at);
}

std::string_view text_after(std::string_view text, std::string_view part) {
  const size_t at = text.find(part);
  return text.substr(at == text.npos ? text.size() : at + part.size());
}

std::string_view leading_blank(std::string_view text) {
  return text.substr(0, text.find_first_not_of(kWhiteSpace));
}

std::string_view leading_tag(std::string_view text) {
  const bool is_square = text.size() > 1 && text[0] == '[' &&
                         (text[1] == '/' || std::isalpha(static_cast<unsigned char>(text[1])));
  if (!is_square && !text.starts_with('<')) return {};
  return text.substr(0, text.find(is_square ? ']' : '>') + 1);
}

}  // namespace hf2q
