// A chat template, called as transformers calls it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/conversation.h"
#include "text/jinja/template.h"

namespace hf2q {

class Tokenizer;

// A message as a template will see it. Its text may mix the user's words with ours.
struct Turn {
  ChatRole role = ChatRole::kUser;
  jinja::Text content;
  std::optional<std::string> reasoning;
  std::vector<ToolCall> calls;
  std::string call_id;  // of a result
  std::string name;
  // In place of the content: a list of parts, with an image between each two of these texts.
  std::vector<jinja::Text> around_images;
};

// As OpenAI's API has a tool's "function".
jinja::Value tool_definition(const Tool& tool);

// Always a mapping. Text that is not a JSON object becomes one argument, named "arguments".
jinja::Value call_arguments(const ToolCall& call);

// Where a template looks for things, if not in the usual place. The usual variables are set too.
struct Dialect {
  bool content_as_parts = false;       // even a message with only text has a list of parts
  std::string_view reasoning_field;    // of a message, beside `reasoning_content`
  bool needs_reasoning = false;        // an assistant's message has that even if it is empty
  bool reasoning_as_part = false;      // a part of type "thinking" starts the content
  bool arguments_as_text = false;      // a call's arguments are JSON text, and not a mapping
  bool tools_in_system = false;        // the system message has them in `tools`, as JSON text
  std::string_view thinking_variable;  // beside `enable_thinking`
  std::string_view effort_variable;    // beside `reasoning_effort`
};

class ChatTemplate {
 public:
  ChatTemplate(std::string_view source, const Tokenizer& tokenizer);

  // `variables` are added to the usual ones, and replace those of the same name. The watched
  // variable is `add_generation_prompt`.
  jinja::Rendering render(const std::vector<Turn>& turns, std::span<const Tool> tools,
                          bool add_generation_prompt, const jinja::Dict& variables = {},
                          const Dialect& dialect = {}) const;

 private:
  jinja::Template template_;
  jinja::Dict special_tokens_;
};

}  // namespace hf2q
