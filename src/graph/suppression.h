// Sampling without a graph's suppressed tokens, for back ends whose logits are in host memory.
#pragma once

#include <limits>
#include <utility>
#include <vector>

#include "graph/sampling.h"

namespace hf2q {

// The logits are as they were once it returns. No token is listed twice.
inline Token sample_token_except(std::span<const Token> suppressed, std::span<float> logits,
                                 const SampleParams& params) {
  thread_local std::vector<float> hidden;
  hidden.clear();
  for (const Token token : suppressed) {
    hidden.push_back(std::exchange(logits[token], -std::numeric_limits<float>::infinity()));
  }
  const Token sampled = sample_token(logits, params);
  for (size_t i = 0; i < suppressed.size(); ++i) logits[suppressed[i]] = hidden[i];
  return sampled;
}

}  // namespace hf2q
