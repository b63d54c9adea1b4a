// The lengths at which a cached sequence may be shared with a prompt that parts from it later.
//
// How much of a prompt is reused shows in its counts and in its time. If that could be any length,
// a client could extend a guess at another's prompt one token at a time. So a prefix is reused only
// up to a boundary of the cached sequence, and nothing shows how far a guess was right beyond it.
//
// These boundaries follow from the tokens alone, so no request can add one to another's sequence.
// The end of a cache entry is a boundary too, but of that entry only.
#pragma once

#include <span>
#include <vector>

#include "base/token.h"

namespace hf2q {

constexpr int kBoundaryInterval = 128;

// There is one after each token that closes a message, and one at each multiple of the interval.
class Boundaries {
 public:
  Boundaries() = default;
  explicit Boundaries(std::vector<Token> closing_tokens);

  bool is_at(std::span<const Token> tokens, int length) const;

  // The last at or before `length`, which may be 0.
  int last(std::span<const Token> tokens, int length) const;

  // The first at or after `length`, or else the end of the tokens.
  int next(std::span<const Token> tokens, int length) const;

 private:
  std::vector<Token> closing_tokens_;
};

}  // namespace hf2q
