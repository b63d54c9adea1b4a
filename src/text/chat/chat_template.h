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

class ChatTemplate {
 public:
  ChatTemplate(std::string_view source, const Tokenizer& tokenizer);

  // `variables` are added to the usual ones, and replace those of the same name. The watched
  // variable is `add_generation_prompt`.
  jinja::Rendering render(const std::vector<Turn>& turns, std::span<const Tool> tools,
                          bool add_generation_prompt, const jinja::Dict& variables = {}) const;

 private:
  jinja::Template template_;
  jinja::Dict special_tokens_;
};

}  // namespace hf2q
