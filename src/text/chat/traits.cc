#include "text/chat/traits.h"

#include "base/error.h"
#include "text/probe/dialect.h"
#include "text/probe/messages.h"

namespace hf2q {
namespace {

// How the template treats the messages around a call.
void probe_tool_turns(const Probe& probe, TemplateTraits& traits) {
  const Turn ask = says(ChatRole::kUser, "@ask");
  Turn caller = says(ChatRole::kAssistant, "@remark");
  caller.calls = {probe_call(0, R"({"key_one": "@value"})", traits.tools.syntax.ids)};
  const Turn result = result_of(caller.calls[0]);
  const std::string text = probe.render({ask, caller, result});
  traits.drops_text_of_calls = !in_order(text, {"@remark"});
  traits.text_follows_results = in_order(text, {"@result", "@remark"});
  // Llama 3 writes the tools into the first message, and takes that for the user's.
  traits.user_first |= !in_order(probe.render({caller, result}), {"@value", "@result"});
  traits.skipped_in_alternation = probe.render({ask, caller, result, ask}).empty();
  traits.system_needs_last_user =
      !in_order(probe.render({says(ChatRole::kSystem, "@rule"), ask, caller, result}), {"@rule"});
  caller.reasoning = "@thought";
  traits.text_excludes_reasoning = probe.render({ask, caller, result}).empty();
}

bool passes_reasoning_in_text(const Probe& probe, const ReasoningSyntax& syntax) {
  Turn answer = says(ChatRole::kAssistant, syntax.open + "@thought" + syntax.close + "@answer");
  answer.reasoning = "@field";
  const std::string text = probe.after_ask(answer);
  return in_order(text, {answer.content.bytes()}) && !in_order(text, {"@field"}) &&
         !in_order(text, {syntax.close, "@thought"});
}

// Throws unless the template shows a user's message, in one way or the other.
bool needs_tools(const Probe& probe, const Turn& ask) {
  try {
    const jinja::Text text = probe.chat_template.render({ask}, {}, true, {}, probe.dialect).text;
    if (in_order(text.bytes(), {"@ask"})) return false;
    throw InputError("it leaves out the text of a user's message");
  } catch (const InputError&) {
    if (in_order(probe.with_tools().render({ask}), {"@ask"})) return true;
    throw;
  }
}

}  // namespace

TemplateTraits probe_template(const ChatTemplate& chat_template, std::string_view source,
                              const TokenIndex& index) {
  const Turn ask = says(ChatRole::kUser, "@ask");
  const Turn again = says(ChatRole::kUser, "@again");
  const Turn rule = says(ChatRole::kSystem, "@rule");
  Probe probe{chat_template, index};
  probe.dialect.content_as_parts = needs_parts(probe);
  TemplateTraits traits{.needs_tools = needs_tools(probe, ask)};
  probe.has_tools = traits.needs_tools;
  traits.dialect = probe.dialect = learn_dialect(probe);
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
  const MessageSyntax messages = learn_messages(probe, source);
  traits.reasoning = messages.reasoning;
  traits.answer = messages.answer;
  traits.tools = learn_tools(probe.with_tools(), messages);
  if (traits.tools.shows_calls) {
    probe_tool_turns(probe.with_tools(), traits);
  } else if (traits.tools.shows_tools && traits.reasoning) {
    traits.reasoning_in_text = passes_reasoning_in_text(probe, *traits.reasoning);
  }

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

void probe_images(const ChatTemplate& chat_template, const TokenIndex& index,
                  std::string_view marker, TemplateTraits& traits) {
  Turn turn = {ChatRole::kUser};
  turn.around_images = {jinja::Text("@before"), jinja::Text("@after")};
  traits.image_marker = marker;
  const Probe probe{chat_template, index, traits.dialect, traits.needs_tools};
  traits.image_parts = in_order(probe.render({turn}), {"@before", marker, "@after"});
}

}  // namespace hf2q
