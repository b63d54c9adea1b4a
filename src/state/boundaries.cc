#include "state/boundaries.h"

#include <algorithm>

namespace hf2q {

Boundaries::Boundaries(std::vector<Token> closing_tokens)
    : closing_tokens_(std::move(closing_tokens)) {}

bool Boundaries::is_at(std::span<const Token> tokens, int length) const {
  return length % kBoundaryInterval == 0 ||
         std::find(closing_tokens_.begin(), closing_tokens_.end(), tokens[length - 1]) !=
             closing_tokens_.end();
}

int Boundaries::last(std::span<const Token> tokens, int length) const {
  while (!is_at(tokens, length)) --length;
  return length;
}

int Boundaries::next(std::span<const Token> tokens, int length) const {
  while (length < std::ssize(tokens) && !is_at(tokens, length)) ++length;
  return length;
}

}  // namespace hf2q
