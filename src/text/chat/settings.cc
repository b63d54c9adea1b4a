#include "text/chat/settings.h"

#include <algorithm>

#include "base/json.h"
#include "text/conversation.h"
#include "text/jinja/print.h"

namespace hf2q {
namespace {

using jinja::Value;
using Part = ChatError::Part;

constexpr std::string_view kSchemaIntroduction = "Answer with JSON that fits this schema:\n";

size_t effort_level(std::string_view name) {
  for (size_t level = 0; level < kEfforts.size(); ++level) {
    if (kEfforts[level].name == name) return level;
  }
  throw ChatError(Part::kThinking, fmt::format("the reasoning effort must be none, minimal, low, "
                                               "medium, high, xhigh or max, not {}",
                                               json_quote(name)));
}

Value parse(std::string_view json, std::string_view what, Part part) {
  try {
    return Value::from_json(json, what);
  } catch (const InputError& error) {
    throw ChatError(part, error.what());
  }
}

jinja::Dict template_arguments(std::string_view json) {
  if (json.empty()) return {};
  const Value arguments = parse(json, "chat_template_kwargs", Part::kTemplateArguments);
  if (!arguments.is(Value::Kind::kDict)) {
    throw ChatError(Part::kTemplateArguments, "chat_template_kwargs must be an object");
  }
  for (const char* name : {"messages", "tools", "add_generation_prompt"}) {
    if (arguments.as_dict().find(name)) {
      throw ChatError(Part::kTemplateArguments,
                      fmt::format("chat_template_kwargs cannot set \"{}\"", name));
    }
  }
  return arguments.as_dict();
}

// The switch may come as a field of the request or as the template's own variable.
std::optional<bool> thinking_switch(std::optional<bool> field, const jinja::Dict& variables) {
  const Value* variable = variables.find("enable_thinking");
  if (!variable || !variable->is_given()) return field;
  if (!variable->is(Value::Kind::kBoolean)) {
    throw ChatError(Part::kTemplateArguments, "enable_thinking must be true or false");
  }
  if (field && *field != variable->is_true()) {
    throw ChatError(Part::kThinking, "the request turns thinking both on and off");
  }
  return variable->is_true();
}

jinja::Text schema_instruction(const OutputFormat& output, const Value& schema,
                               const TemplateTraits& traits) {
  jinja::Text text(output.description, true);
  if (traits.shows_schema) return text;
  if (text.size() > 0) text.append("\n");
  text.append(kSchemaIntroduction);
  text.append(jinja::to_json(schema));
  return text;
}

}  // namespace

ChatSettings settings_of(const Conversation& conversation, const TemplateTraits& traits) {
  const ThinkingOptions& asked = conversation.thinking;
  ChatSettings settings{.reasoning_budget = asked.budget ? asked.budget : asked.default_budget,
                        .variables = template_arguments(conversation.template_arguments)};
  if (asked.budget && *asked.budget < 0) {
    throw ChatError(Part::kThinking, "the thinking budget cannot be negative");
  }
  settings.thinking = thinking_switch(asked.enabled, settings.variables);
  if (const Value* given = settings.variables.find("reasoning_effort");
      given && given->is(Value::Kind::kText) && traits.efforts) {
    const auto known = std::ranges::find(kEfforts, given->as_bytes(), &Effort::name);
    if (known != kEfforts.end()) {
      settings.variables.set("reasoning_effort",
                             Value::markup((*traits.efforts)[known - kEfforts.begin()]));
    }
  }
  if (!asked.effort.empty()) {
    const size_t level = effort_level(asked.effort);
    if (!settings.thinking) settings.thinking = level > 0;
    if (!asked.budget) {
      settings.reasoning_budget = traits.efforts ? std::nullopt : kEfforts[level].budget;
    }
    const std::string_view name = traits.efforts ? (*traits.efforts)[level] : kEfforts[level].name;
    settings.variables.set("reasoning_effort", Value::markup(name));
  } else if (settings.thinking == false && traits.efforts &&
             traits.efforts->front() == kEfforts.front().name &&
             !settings.variables.find("reasoning_effort")) {
    settings.variables.set("reasoning_effort", Value::markup(kEfforts.front().name));
  }
  if (settings.thinking) {
    settings.variables.set("enable_thinking", Value::boolean(*settings.thinking));
  }
  if (const OutputFormat& output = conversation.output;
      output.kind == OutputFormat::Kind::kJsonSchema) {
    const Value schema = parse(output.source, "the schema", Part::kOutput);
    settings.variables.set("response_format", schema);
    if (output.shown) settings.instruction = schema_instruction(output, schema, traits);
  }
  return settings;
}

}  // namespace hf2q
