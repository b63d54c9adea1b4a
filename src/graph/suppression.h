// Drawing without a graph's suppressed tokens, for back ends whose logits are in host memory.
#pragma once

#include <limits>
#include <utility>
#include <vector>

#include "graph/draw.h"

namespace hf2q {

// The logits are as they were once it returns. No token is listed twice.
inline Token draw_token_except(std::span<const Token> suppressed, std::span<float> logits,
                               const Draw& draw) {
  thread_local std::vector<float> hidden;
  hidden.clear();
  for (const Token token : suppressed) {
    hidden.push_back(std::exchange(logits[token], -std::numeric_limits<float>::infinity()));
  }
  const Token drawn = draw_token(logits, draw);
  for (size_t i = 0; i < suppressed.size(); ++i) logits[suppressed[i]] = hidden[i];
  return drawn;
}

}  // namespace hf2q
