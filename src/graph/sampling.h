// Choosing a token from logits. The definition needs no sorting and no generator state, so every
// back end can follow it, and a request's tokens do not depend on its batch.
#pragma once

#include <cstdint>
#include <span>

#include "base/token.h"

namespace hf2q {

// The logits are divided by the temperature, then cut by top-k, top-p and min-p in that order, as
// transformers does. Each cut is a threshold, so equal logits stay or go together. Of the rest, the
// largest logit + Gumbel noise wins, with ties to the lower id.
struct SampleParams {
  float temperature = 0;  // 0 takes the largest logit
  int32_t top_k = 0;      // 0 keeps all
  float top_p = 1;
  float min_p = 0;
  uint64_t key = 0;  // decides the noise; differs for each token of a request
};

// A number strictly between 0 and 1. A token's Gumbel noise is -log(-log(this)).
constexpr float uniform_noise(uint64_t key, Token token) {
  uint64_t bits = key + (static_cast<uint64_t>(token) + 1) * 0x9E3779B97F4A7C15;  // SplitMix64
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return (static_cast<float>(bits >> 41) + 0.5F) * 0x1p-23F;
}

// What a sample gives when a logit is NaN or +infinity, or all are -infinity.
constexpr Token kNoToken = -1;

Token sample_token(std::span<const float> logits, const SampleParams& params);

}  // namespace hf2q
