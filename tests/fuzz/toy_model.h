// The text side of a tiny model, for the targets that need one.
#pragma once

#include <random>
#include <span>

#include "text/token_constraint.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q::fuzz {

// Token b is the byte b. Then come the markers of every reply syntax, and some words that cross
// quotes, tags and characters.
const std::shared_ptr<const Tokenizer>& toy_tokenizer();

// A syntax for reasoning and calls: the parts of its template, and a reply that calls `f`.
struct ToySyntax {
  std::string_view macros;
  std::string_view message;  // Jinja for a message `m`, apart from its calls
  std::string_view call;     // and for one call, with `name` and `arguments`
  std::string_view reply;
};

// One for each notation of arguments, and one with headers. The first is Hermes's, and the second
// Qwen's XML.
std::span<const ToySyntax> toy_syntaxes();

std::string toy_template(const ToySyntax& syntax);

// Up to `maximum` tokens that the constraint, if any, allows, with the stop token last if it came.
std::vector<Token> random_reply(TokenConstraint* constraint, size_t maximum,
                                std::minstd_rand& random);

}  // namespace hf2q::fuzz
