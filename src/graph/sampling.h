// Choosing a token from logits. The definition needs no sorting and no generator state, so every
// back end can follow it, and a request's tokens do not depend on its batch.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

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

// What it gives when the model's logits are sound, but its request leaves no token to choose.
constexpr Token kNoTokenAllowed = -2;

Token sample_token(std::span<const float> logits, const SampleParams& params);

// The bias and the penalties of one token.
struct alignas(16) LogitAdjustment {
  Token token = 0;
  float bias = 0;
  float repetition_penalty = 1;
  float count_penalty = 0;  // for presence and frequency together

  constexpr float applied_to(float logit) const {
    logit += bias;
    return (logit < 0 ? logit * repetition_penalty : logit / repetition_penalty) - count_penalty;
  }
};

// Bit t % 32 of word t / 32 allows token t. Empty allows all.
using Mask = std::vector<uint32_t>;

constexpr int kMaxTopLogprobs = 20;
constexpr int kNoLogprobs = -1;

// All that is asked of one output's logits.
struct SampleRequest {
  SampleParams params;
  std::vector<LogitAdjustment> adjustments;  // no token has two
  Mask mask;
  Token forced = kNoToken;         // taken in place of a sample, as when a prompt is scored
  int top_logprobs = kNoLogprobs;  // how many to give beside the token's own
  bool keep_logits = false;        // the model's own, on the host
};

struct TokenLogprob {
  Token token = kNoToken;
  float logprob = 0;
};

// Log-probabilities are the model's own, before adjustments, masks and temperature. Only those that
// the request asked for are set, and none if the token is negative.
struct Sample {
  Token token = kNoToken;
  float logprob = 0;
  // The likeliest first, with ties to the lower id. A token of no probability is given as kNoToken.
  std::array<TokenLogprob, kMaxTopLogprobs> top;
};

// What every back end does with an output. The `suppressed` tokens are never sampled.
Sample sample_output(std::span<const float> logits, std::span<const Token> suppressed,
                     const SampleRequest& request);

// The log of the sum of exp(logit).
double log_sum_exp(std::span<const float> logits);

}  // namespace hf2q
