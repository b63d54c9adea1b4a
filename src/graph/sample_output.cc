// What surrounds `sample_token`: suppression, adjustments, masks and log-probabilities.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "graph/sampling.h"

namespace hf2q {
namespace {

constexpr float kNever = -std::numeric_limits<float>::infinity();

void apply_mask(std::span<float> logits, const Mask& mask) {
  for (size_t word = 0; word < mask.size(); ++word) {
    for (uint32_t banned = ~mask[word]; banned != 0; banned &= banned - 1) {
      const size_t token = 32 * word + std::countr_zero(banned);
      if (token < logits.size()) logits[token] = kNever;
    }
  }
}

Token choose(std::span<const float> logits, std::span<const Token> suppressed,
             const SampleRequest& request) {
  const bool is_plain =
      request.adjustments.empty() && request.mask.empty() && request.forced == kNoToken;
  if (is_plain && suppressed.empty()) return sample_token(logits, request.params);

  thread_local std::vector<float> adjusted;
  adjusted.assign(logits.begin(), logits.end());
  for (const Token token : suppressed) adjusted[token] = kNever;
  if (is_plain) return sample_token(adjusted, request.params);
  if (sample_token(adjusted, {}) == kNoToken) return kNoToken;
  if (request.forced != kNoToken) return request.forced;

  for (const LogitAdjustment& adjustment : request.adjustments) {
    adjusted[adjustment.token] = adjustment.applied_to(adjusted[adjustment.token]);
  }
  apply_mask(adjusted, request.mask);
  const Token token = sample_token(adjusted, request.params);
  return token == kNoToken ? kNoTokenAllowed : token;
}

// Leaves logits where the log-probabilities will be.
void find_likeliest(std::span<const float> logits, std::span<TokenLogprob> top) {
  if (top.empty()) return;
  std::ranges::fill(top, TokenLogprob{kNoToken, kNever});
  for (Token token = 0; token < std::ssize(logits); ++token) {
    if (!(logits[token] > top.back().logprob)) continue;
    auto place = top.end() - 1;
    for (; place != top.begin() && place[-1].logprob < logits[token]; --place) *place = place[-1];
    *place = {token, logits[token]};
  }
}

}  // namespace

double log_sum_exp(std::span<const float> logits) {
  const float peak = *std::max_element(logits.begin(), logits.end());
  double sum = 0;
  for (const float logit : logits) sum += std::exp(logit - peak);
  return peak + std::log(sum);
}

Sample sample_output(std::span<const float> logits, std::span<const Token> suppressed,
                     const SampleRequest& request) {
  Sample sample = {.token = choose(logits, suppressed, request)};
  if (sample.token < 0 || request.top_logprobs == kNoLogprobs) return sample;

  const double total = log_sum_exp(logits);
  sample.logprob = static_cast<float>(logits[sample.token] - total);
  const std::span<TokenLogprob> top = std::span(sample.top).first(request.top_logprobs);
  find_likeliest(logits, top);
  for (TokenLogprob& one : top) one.logprob = static_cast<float>(one.logprob - total);
  return sample;
}

}  // namespace hf2q
