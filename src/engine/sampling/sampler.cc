#include "engine/sampling/sampler.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <random>

namespace hf2q {
namespace {

constexpr float kNever = -std::numeric_limits<float>::infinity();

// MurmurHash3's finalizer. Nearby seeds and indices must not give related keys.
uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 33) * 0xFF51AFD7ED558CCD;
  bits = (bits ^ bits >> 33) * 0xC4CEB9FE1A85EC53;
  return bits ^ bits >> 33;
}

uint64_t fresh_seed() {
  std::random_device device;
  return uint64_t{device()} << 32 | device();
}

void apply_mask(std::span<float> logits, std::span<const uint32_t> mask) {
  for (size_t word = 0; word < mask.size(); ++word) {
    for (uint32_t banned = ~mask[word]; banned != 0; banned &= banned - 1) {
      const size_t token = 32 * word + std::countr_zero(banned);
      if (token < logits.size()) logits[token] = kNever;
    }
  }
}

}  // namespace

double log_sum_exp(std::span<const float> logits) {
  const float peak = *std::max_element(logits.begin(), logits.end());
  double sum = 0;
  for (const float logit : logits) sum += std::exp(logit - peak);
  return peak + std::log(sum);
}

ScoredToken score_token(std::span<const float> logits, Token token, int alternatives) {
  const double total = log_sum_exp(logits);
  ScoredToken scored{.token = token, .logprob = static_cast<float>(logits[token] - total)};
  if (alternatives == 0) return scored;

  // A heap of the best so far, with the worst of them on top.
  auto& best = scored.alternatives;
  const auto likelier = [](const auto& a, const auto& b) {
    return a.second != b.second ? a.second > b.second : a.first < b.first;
  };
  for (Token other = 0; other < std::ssize(logits); ++other) {
    if (std::ssize(best) == alternatives) {
      if (logits[other] <= best.front().second) continue;
      std::pop_heap(best.begin(), best.end(), likelier);
      best.pop_back();
    }
    best.emplace_back(other, logits[other]);
    std::push_heap(best.begin(), best.end(), likelier);
  }
  std::sort_heap(best.begin(), best.end(), likelier);
  for (auto& [other, value] : best) value = static_cast<float>(value - total);
  return scored;
}

Sampler::Sampler(SamplingOptions options, std::span<const Token> prompt)
    : options_(std::move(options)) {
  if (!options_.seed) options_.seed = fresh_seed();
  if (!penalizes() || options_.repetition_penalty == 1) return;
  if (options_.repetition_window) {
    prompt = prompt.last(std::min<size_t>(*options_.repetition_window, prompt.size()));
    window_.assign(prompt.begin(), prompt.end());
  }
  for (const Token token : prompt) ++uses_[token].in_prompt;
}

SampleParams Sampler::sample_params(int index) const {
  return {.temperature = options_.temperature,
          .top_k = options_.top_k,
          .top_p = options_.top_p,
          .min_p = options_.min_p,
          .key = scramble(scramble(*options_.seed) + index)};
}

bool Sampler::penalizes() const {
  if (options_.repetition_window == 0) return false;
  return options_.repetition_penalty != 1 || options_.frequency_penalty != 0 ||
         options_.presence_penalty != 0;
}

bool Sampler::adjusts_logits() const { return penalizes() || !options_.logit_bias.empty(); }

void Sampler::adjust(std::span<const float> logits, std::span<const uint32_t> mask) {
  adjusted_.assign(logits.begin(), logits.end());
  for (const auto& [token, bias] : options_.logit_bias) adjusted_[token] += bias;
  for (const auto& [token, uses] : uses_) {
    float& logit = adjusted_[token];
    logit = logit < 0 ? logit * options_.repetition_penalty : logit / options_.repetition_penalty;
    if (uses.in_reply == 0) continue;
    logit -= options_.presence_penalty + uses.in_reply * options_.frequency_penalty;
  }
  if (!mask.empty()) apply_mask(adjusted_, mask);
}

Token Sampler::choose(std::span<const float> logits, int index, std::span<const uint32_t> mask,
                      std::span<const Token> suppressed, std::span<const Token> last_resorts) {
  adjust(logits, mask);
  for (const Token token : suppressed) adjusted_[token] = kNever;
  for (const Token token : last_resorts) {
    if (token >= 0 && token < std::ssize(adjusted_)) adjusted_[token] = kNever;
  }
  const Token token = sample_token(adjusted_, sample_params(index));
  if (token != kNoToken || last_resorts.empty()) return token;
  return choose(logits, index, mask, suppressed);
}

void Sampler::accept(Token token) {
  if (!penalizes()) return;
  ++uses_[token].in_reply;
  if (!options_.repetition_window) return;
  window_.push_back(token);
  if (std::ssize(window_) > *options_.repetition_window) forget_oldest();
}

// A token's uses in the prompt are older than those in the reply.
void Sampler::forget_oldest() {
  const auto oldest = uses_.find(window_.front());
  window_.pop_front();
  Uses& uses = oldest->second;
  --(uses.in_prompt > 0 ? uses.in_prompt : uses.in_reply);
  if (uses.in_prompt + uses.in_reply == 0) uses_.erase(oldest);
}

}  // namespace hf2q
