#include "text/chat/chat_template.h"

#include <map>

#include "base/json.h"
#include "text/conversation.h"
#include "text/jinja/print.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q {
namespace {

using jinja::Dict;
using jinja::List;
using jinja::Value;

Value role_name(ChatRole role) {
  constexpr std::string_view kNames[] = {"system", "user", "assistant", "tool"};
  return Value::markup(kNames[static_cast<int>(role)]);
}

Dict function_wrapper(Value function) {
  Dict wrapper;
  wrapper.set("type", Value::markup("function"));
  wrapper.set("function", std::move(function));
  return wrapper;
}

Value call_value(const ToolCall& call, const Dialect& dialect) {
  Dict function;
  function.set("name", Value::plain(call.name));
  const Value arguments = call_arguments(call);
  function.set("arguments", dialect.arguments_as_text
                                ? Value::plain(jinja::to_json(arguments).bytes())
                                : arguments);
  Dict wrapper = function_wrapper(std::move(function));
  wrapper.set("id", Value::plain(call.id));
  return wrapper;
}

// Its text is under the key that names its type.
Value part_value(std::string_view type, Value text) {
  Dict part;
  part.set("type", Value::markup(type));
  part.set(type, std::move(text));
  return part;
}

Value content_value(const Turn& turn, const Dialect& dialect) {
  if (dialect.reasoning_as_part && !turn.reasoning.value_or("").empty()) {
    return List{part_value("thinking", Value::plain(*turn.reasoning)),
                part_value("text", turn.content)};
  }
  if (turn.around_images.empty()) {
    return dialect.content_as_parts ? Value(List{part_value("text", turn.content)}) : turn.content;
  }
  List parts;
  for (const jinja::Text& text : turn.around_images) {
    if (&text != &turn.around_images.front()) {
      Dict image;
      image.set("type", Value::markup("image"));
      parts.emplace_back(std::move(image));
    }
    if (text.size() > 0) parts.push_back(part_value("text", text));
  }
  return parts;
}

Value messages_value(const std::vector<Turn>& turns, const Value& tools, const Dialect& dialect) {
  std::map<std::string_view, std::string_view> tool_of_call;
  List messages;
  for (const Turn& turn : turns) {
    Dict message;
    message.set("role", role_name(turn.role));
    message.set("content", content_value(turn, dialect));
    if (!turn.name.empty()) message.set("name", Value::plain(turn.name));
    if (turn.reasoning || (dialect.needs_reasoning && turn.role == ChatRole::kAssistant)) {
      message.set("reasoning_content", Value::plain(turn.reasoning.value_or("")));
    }
    if (!turn.reasoning.value_or("").empty() && !dialect.reasoning_field.empty()) {
      message.set(dialect.reasoning_field, Value::plain(*turn.reasoning));
    }
    if (dialect.tools_in_system && tools.is_given() && messages.empty()) {
      message.set("tools", jinja::to_json(tools));
    }
    List calls;
    for (const ToolCall& call : turn.calls) {
      calls.push_back(call_value(call, dialect));
      tool_of_call[call.id] = call.name;
    }
    if (!calls.empty()) message.set("tool_calls", std::move(calls));
    if (turn.role == ChatRole::kTool) {
      message.set("tool_call_id", Value::plain(turn.call_id));
      if (const auto tool = tool_of_call.find(turn.call_id); tool != tool_of_call.end()) {
        message.set("name", Value::plain(tool->second));
      }
    }
    messages.emplace_back(std::move(message));
  }
  return messages;
}

}  // namespace

Value tool_definition(const Tool& tool) {
  Dict function;
  function.set("name", Value::plain(tool.name));
  if (tool.description) function.set("description", Value::plain(*tool.description));
  if (tool.parameters.empty()) return function;
  try {
    function.set("parameters", Value::from_json(tool.parameters, "the schema"));
  } catch (const InputError& error) {
    throw ChatError(ChatError::Part::kTools,
                    fmt::format("tool {}: {}", json_quote(tool.name), error.what()));
  }
  return function;
}

Value call_arguments(const ToolCall& call) {
  if (call.arguments.empty()) return Dict();
  try {
    Value arguments = Value::from_json(call.arguments, "arguments");
    if (arguments.is(Value::Kind::kDict)) return arguments;
  } catch (const InputError&) {
    // A call that the token limit cut short comes back as history.
  }
  Dict whole;
  whole.set("arguments", Value::plain(call.arguments));
  return whole;
}

ChatTemplate::ChatTemplate(std::string_view source, const Tokenizer& tokenizer)
    : template_(source) {
  for (const auto& [name, token] :
       {std::pair{"bos_token", tokenizer.bos()}, std::pair{"eos_token", tokenizer.eos()}}) {
    if (token) special_tokens_.set(name, Value::markup(tokenizer.piece(*token)));
  }
}

jinja::Rendering ChatTemplate::render(const std::vector<Turn>& turns, std::span<const Tool> tools,
                                      bool add_generation_prompt, const Dict& variables,
                                      const Dialect& dialect) const {
  List definitions;
  for (const Tool& tool : tools) {
    const Value function = tool_definition(tool);
    definitions.push_back(dialect.tools_in_system ? function : Value(function_wrapper(function)));
  }
  const Value listed = tools.empty() ? Value::none() : Value(std::move(definitions));
  Dict all = special_tokens_;
  all.set("messages", messages_value(turns, listed, dialect));
  all.set("tools", listed);
  all.set("documents", Value::none());
  all.set("add_generation_prompt", Value::boolean(add_generation_prompt));
  for (const auto& [usual, own] : {std::pair{"enable_thinking", dialect.thinking_variable},
                                   std::pair{"reasoning_effort", dialect.effort_variable}}) {
    if (const Value* value = variables.find(usual); value && !own.empty()) all.set(own, *value);
  }
  for (const auto& [name, value] : variables.entries()) all.set(name, value);
  return template_.render(all, "add_generation_prompt");
}

}  // namespace hf2q
