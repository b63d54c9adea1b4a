#include "text/probe/dialect.h"

namespace hf2q {
namespace {

bool shows_answer(const Probe& probe) {
  return in_order(probe.after_ask(says(ChatRole::kAssistant, "@answer")), {"@answer"});
}

// In the last answer or before a call, and not by printing the list of parts.
bool shows_reasoning(const Probe& probe) {
  Turn answer = says(ChatRole::kAssistant, "@answer");
  Turn caller = {.role = ChatRole::kAssistant, .calls = {probe_call(0, "{}")}};
  answer.reasoning = caller.reasoning = "@thought";
  const std::string text = probe.after_ask(answer) + probe.with_tools().after_ask(caller);
  return in_order(text, {"@thought"}) && !in_order(text, {"type", "thinking", "@thought"});
}

// Without refusing them, or printing them as Python's mapping.
bool shows_arguments(const Probe& probe) {
  const std::string text = probe.with_tools().after_ask(
      {.role = ChatRole::kAssistant, .calls = {probe_call(0, R"({"key_one": "@value"})")}});
  return in_order(text, {"@value"}) && !in_order(text, {"{'key_one'"});
}

bool shows_tools_with_system(const Probe& probe) {
  const std::vector<Turn> turns = {says(ChatRole::kSystem, "@rule"), says(ChatRole::kUser, "@ask")};
  return in_order(probe.with_tools().render(turns), {"@description"});
}

bool heeds(const Probe& probe, std::string_view variable, jinja::Value one, jinja::Value other) {
  const auto render = [&](jinja::Value value) {
    jinja::Dict variables;
    variables.set(variable, std::move(value));
    return probe.render({says(ChatRole::kUser, "@ask")}, std::move(variables));
  };
  return render(std::move(one)) != render(std::move(other));
}

bool heeds_thinking(const Probe& probe) {
  return heeds(probe, "enable_thinking", jinja::Value::boolean(true), jinja::Value::boolean(false));
}

bool heeds_effort(const Probe& probe) {
  return heeds(probe, "reasoning_effort", jinja::Value::markup("low"),
               jinja::Value::markup("high"));
}

}  // namespace

bool needs_parts(const Probe& probe) {
  const auto shows_text = [&](bool as_parts) {
    const Probe changed = {probe.chat_template, probe.index, {.content_as_parts = as_parts}};
    return in_order(changed.render({says(ChatRole::kUser, "@ask")}), {"@ask"});
  };
  return !shows_text(false) && shows_text(true);
}

Dialect learn_dialect(const Probe& probe) {
  Probe best = probe;
  // A setting is changed only if the template fails the test without that, and passes with it.
  const auto adopt = [&](auto Dialect::*setting, auto value, bool (*test)(const Probe&)) {
    Probe changed = best;
    changed.dialect.*setting = value;
    if (!test(best) && test(changed)) best.dialect = changed.dialect;
  };
  adopt(&Dialect::needs_reasoning, true, shows_answer);
  adopt(&Dialect::arguments_as_text, true, shows_arguments);
  adopt(&Dialect::tools_in_system, true, shows_tools_with_system);
  adopt(&Dialect::thinking_variable, "thinking", heeds_thinking);
  adopt(&Dialect::effort_variable, "reasoning_strength", heeds_effort);
  adopt(&Dialect::reasoning_field, "thinking", shows_reasoning);
  adopt(&Dialect::reasoning_field, "reasoning", shows_reasoning);
  adopt(&Dialect::reasoning_as_part, true, shows_reasoning);
  return best.dialect;
}

}  // namespace hf2q
