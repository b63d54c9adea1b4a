// The text side of a tiny model, for the targets that need one.
#pragma once

#include <random>

#include "text/reply/syntax.h"
#include "text/token_constraint.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q::fuzz {

// Token b is the byte b. Then come the markers of every reply syntax, and some words that cross
// quotes, tags and characters.
const std::shared_ptr<const Tokenizer>& toy_tokenizer();

// A chat template that is recognised as having these syntaxes.
std::string toy_template(const CallSyntax& calls, const ReasoningSyntax& reasoning);

// Up to `maximum` tokens that the constraint, if any, allows, with the stop token last if it came.
std::vector<Token> random_reply(TokenConstraint* constraint, size_t maximum,
                                std::minstd_rand& random);

}  // namespace hf2q::fuzz
