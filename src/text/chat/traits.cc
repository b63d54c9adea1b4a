#include "text/chat/traits.h"

#include <initializer_list>

#include "base/error.h"

namespace hf2q {
namespace {

Turn says(ChatRole role, std::string_view text) { return {role, jinja::Text(text)}; }

// Empty if the template refuses.
std::string try_render(const ChatTemplate& chat_template, const std::vector<Turn>& turns,
                       const std::vector<Tool>& tools = {}) {
  jinja::Dict variables;
  variables.set("enable_thinking", jinja::Value::boolean(true));
  try {
    return chat_template.render(turns, tools, true, variables).text;
  } catch (const InputError&) {
    return "";
  }
}

bool in_order(std::string_view text, std::initializer_list<std::string_view> parts) {
  size_t at = 0;
  for (const std::string_view part : parts) at = text.find(part, at);
  return at != text.npos;
}

const ReasoningSyntax* find_reasoning(const ChatTemplate& chat_template, std::string_view source) {
  if (in_order(source, {kThoughtChannel.close})) return &kThoughtChannel;
  if (!in_order(source, {kThinkTags.close})) return nullptr;
  Turn answer = says(ChatRole::kAssistant, "@answer");
  answer.reasoning = "@thought";
  const std::string text = try_render(chat_template, {says(ChatRole::kUser, "@ask"), answer});
  return in_order(text, {"<think>@thought</think>@answer"}) ? &kTightThinkTags : &kThinkTags;
}

void probe_tools(const ChatTemplate& chat_template, TemplateTraits& traits) {
  const Tool tool{"probe", "@description",
                  R"({"type": "object", "properties": {"x": {"type": "string", "description": "X"}},
                      "required": ["x"]})"};
  Turn caller = says(ChatRole::kAssistant, "@remark");
  caller.calls = {{"call00001", "probe", R"({"x": "y"})"}};
  Turn result = says(ChatRole::kTool, "@result");
  result.call_id = "call00001";
  const std::string text =
      try_render(chat_template, {says(ChatRole::kUser, "@ask"), caller, result}, {tool});
  if (!in_order(text, {"@description"})) return;
  for (const CallSyntax* syntax : kCallSyntaxes) {
    const std::string head =
        fmt::format("{}{}probe{}", syntax->block_open, syntax->call_open, syntax->name_close);
    if (!in_order(text, {"@ask", head, "@result"})) continue;
    traits.calls = syntax;
    traits.text_follows_results = in_order(text, {"@result", "@remark"});
    return;
  }
}

}  // namespace

TemplateTraits probe_template(const ChatTemplate& chat_template, std::string_view source) {
  const Turn ask = says(ChatRole::kUser, "@ask");
  const Turn again = says(ChatRole::kUser, "@again");
  const Turn rule = says(ChatRole::kSystem, "@rule");
  if (!in_order(chat_template.render({ask}, {}, true).text, {"@ask"})) {
    throw InputError("it leaves out the text of a user's message");
  }

  TemplateTraits traits;
  traits.system_role = in_order(try_render(chat_template, {rule, ask}), {"@rule"});
  traits.repeated_roles = in_order(try_render(chat_template, {ask, again}), {"@ask", "@again"});
  // Where roles must alternate, a system message would take the assistant's place in the count.
  traits.late_system =
      traits.repeated_roles &&
      in_order(try_render(chat_template, {ask, rule, again}), {"@ask", "@rule", "@again"});
  traits.reasoning = find_reasoning(chat_template, source);
  probe_tools(chat_template, traits);
  return traits;
}

void probe_images(const ChatTemplate& chat_template, std::string_view marker,
                  TemplateTraits& traits) {
  Turn turn = {ChatRole::kUser};
  turn.around_images = {jinja::Text("@before"), jinja::Text("@after")};
  traits.image_marker = marker;
  traits.image_parts = in_order(try_render(chat_template, {turn}), {"@before", marker, "@after"});
}

}  // namespace hf2q
