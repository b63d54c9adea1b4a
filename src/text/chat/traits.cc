#include "text/chat/traits.h"

#include <initializer_list>

#include "base/error.h"

namespace hf2q {
namespace {

Turn says(ChatRole role, std::string_view text) { return {role, jinja::Text(text)}; }

Tool probe_tool() {
  return {"probe", "@description",
          R"({"type": "object", "properties": {"x": {"type": "string", "description": "X"}},
              "required": ["x"]})"};
}

// A template, and the tools that it is given in every probe.
struct Probe {
  // Empty if the template refuses.
  std::string render(const std::vector<Turn>& turns, jinja::Dict variables = {}) const {
    variables.set("enable_thinking", jinja::Value::boolean(true));
    try {
      return chat_template.render(turns, tools, true, variables).text.bytes();
    } catch (const InputError&) {
      return "";
    }
  }

  const ChatTemplate& chat_template;
  std::vector<Tool> tools;
};

Probe probe_of(const ChatTemplate& chat_template, bool with_tool) {
  return {chat_template, with_tool ? std::vector{probe_tool()} : std::vector<Tool>()};
}

bool in_order(std::string_view text, std::initializer_list<std::string_view> parts) {
  size_t at = 0;
  for (const std::string_view part : parts) at = text.find(part, at);
  return at != text.npos;
}

const ReasoningSyntax* find_reasoning(const Probe& probe, std::string_view source) {
  if (in_order(source, {kThoughtChannel.close})) return &kThoughtChannel;
  if (!in_order(source, {kThinkTags.close})) return nullptr;
  Turn answer = says(ChatRole::kAssistant, "@answer");
  answer.reasoning = "@thought";
  const std::string text = probe.render({says(ChatRole::kUser, "@ask"), answer});
  return in_order(text, {"<think>@thought</think>@answer"}) ? &kTightThinkTags : &kThinkTags;
}

void probe_tools(const Probe& probe, TemplateTraits& traits) {
  Turn caller = says(ChatRole::kAssistant, "@remark");
  caller.calls = {{"call00001", "probe", R"({"x": "y"})"}};
  Turn result = says(ChatRole::kTool, "@result");
  result.call_id = "call00001";
  const std::string text = probe.render({says(ChatRole::kUser, "@ask"), caller, result});
  if (!in_order(text, {"@description"})) return;
  for (const CallSyntax* syntax : kCallSyntaxes) {
    const std::string head =
        fmt::format("{}{}probe{}", syntax->block_open, syntax->call_open, syntax->name_close);
    if (!in_order(text, {"@ask", head, "@result"})) continue;
    traits.calls = syntax;
    traits.drops_text_of_calls = !in_order(text, {"@remark"});
    traits.text_follows_results = in_order(text, {"@result", "@remark"});
    // Llama 3 writes the tools into the first message, and takes that for the user's.
    traits.user_first |= !in_order(probe.render({caller, result}), {head, "@result"});
    return;
  }
}

// Throws unless the template shows a user's message, in one way or the other.
bool needs_tools(const ChatTemplate& chat_template, const Turn& ask) {
  try {
    if (in_order(chat_template.render({ask}, {}, true).text.bytes(), {"@ask"})) return false;
    throw InputError("it leaves out the text of a user's message");
  } catch (const InputError&) {
    if (in_order(probe_of(chat_template, true).render({ask}), {"@ask"})) return true;
    throw;
  }
}

}  // namespace

TemplateTraits probe_template(const ChatTemplate& chat_template, std::string_view source) {
  const Turn ask = says(ChatRole::kUser, "@ask");
  const Turn again = says(ChatRole::kUser, "@again");
  const Turn rule = says(ChatRole::kSystem, "@rule");
  TemplateTraits traits{.needs_tools = needs_tools(chat_template, ask)};
  const Probe probe = probe_of(chat_template, traits.needs_tools);
  traits.system_role = in_order(probe.render({rule, ask}), {"@rule"});
  traits.repeated_roles = in_order(probe.render({ask, again}), {"@ask", "@again"});
  // Where roles must alternate, a system message would take the assistant's place in the count.
  traits.late_system = traits.repeated_roles &&
                       in_order(probe.render({ask, rule, again}), {"@ask", "@rule", "@again"});
  const Turn answer = says(ChatRole::kAssistant, "@answer");
  traits.needs_user = !in_order(probe.render({answer}), {"@answer"}) ||
                      (traits.system_role && !in_order(probe.render({rule}), {"@rule"}));
  traits.empty_answers =
      in_order(probe.render({ask, says(ChatRole::kAssistant, ""), again}), {"@ask", "@again"});
  traits.user_first = !in_order(probe.render({answer, ask}), {"@answer", "@ask"});
  traits.reasoning = find_reasoning(probe, source);
  probe_tools(probe_of(chat_template, true), traits);

  const auto render_with = [&](std::string_view name, jinja::Value value) {
    jinja::Dict variables;
    variables.set(name, std::move(value));
    return probe.render({ask}, std::move(variables));
  };
  const auto schema = jinja::Value::from_json(R"({"description": "@schema"})", "a schema");
  traits.shows_schema = in_order(render_with("response_format", schema), {"@schema"});
  traits.efforts = probe_efforts(source, [&](std::string_view effort) {
    return render_with("reasoning_effort", jinja::Value::markup(effort));
  });
  return traits;
}

void probe_images(const ChatTemplate& chat_template, std::string_view marker,
                  TemplateTraits& traits) {
  Turn turn = {ChatRole::kUser};
  turn.around_images = {jinja::Text("@before"), jinja::Text("@after")};
  traits.image_marker = marker;
  traits.image_parts = in_order(probe_of(chat_template, traits.needs_tools).render({turn}),
                                {"@before", marker, "@after"});
}

}  // namespace hf2q
