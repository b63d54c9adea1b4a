// What models write that no rendering of their templates shows. It is known from their makers'
// documents, and is recognised by its markers, never by a model's name.
#pragma once

#include <optional>
#include <string_view>

#include "text/reply/syntax.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q {

// The first of the usual kinds of reasoning whose closing tag a template's source has.
std::optional<ReasoningSyntax> reasoning_named_in(std::string_view source);

void add_answer_conventions(std::string_view source, std::optional<AnswerSyntax>& answer);
void add_call_conventions(CallSyntax& syntax);

// JSON between <tool_call> tags, which the generic tool prompt asks for.
CallSyntax hermes_syntax();

// For a template that shows tools but cannot render calls. `prompt` is one that shows them.
std::optional<CallSyntax> unrendered_call_syntax(std::string_view prompt,
                                                 const Tokenizer& tokenizer);

}  // namespace hf2q
