// Limits on what a reply may say next. The engine asks before each token, from one thread at a
// time, though not always the same one.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "base/token.h"

namespace hf2q {

class TokenConstraint {
 public:
  virtual ~TokenConstraint() = default;

  // Whether anything is ruled out now. If not, `fill_mask` is skipped.
  virtual bool restricts() const = 0;

  // Sets bit t % 32 of word t / 32 for each token t that may come next, and clears the rest. Stop
  // tokens are allowed where the reply may end. May be slow, and may throw an InputError.
  virtual void fill_mask(std::span<uint32_t> mask) = 0;

  // Called with every token of the reply.
  virtual void accept(Token token) = 0;

  // One that goes on by itself from the same place, to try out a draft.
  virtual std::unique_ptr<TokenConstraint> clone() const = 0;
};

}  // namespace hf2q
