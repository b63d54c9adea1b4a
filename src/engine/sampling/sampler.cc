#include "engine/sampling/sampler.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "base/arithmetic.h"

namespace hf2q {
namespace {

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

Mask whole_vocabulary(int size) {
  Mask mask(ceil_div(size, 32), ~uint32_t{0});
  if (size % 32 != 0) mask.back() = (uint32_t{1} << size % 32) - 1;
  return mask;
}

void ban(Mask& mask, Token token) {
  if (token >= 0 && token / 32 < std::ssize(mask)) mask[token / 32] &= ~(uint32_t{1} << token % 32);
}

}  // namespace

SampleParams sample_params(const SamplingOptions& options, int index) {
  return {.temperature = options.temperature,
          .top_k = options.top_k,
          .top_p = options.top_p,
          .min_p = options.min_p,
          .key = scramble(scramble(options.seed.value()) + index)};
}

Sampler::Sampler(SamplingOptions options, std::span<const Token> prompt)
    : options_(std::move(options)),
      prompt_length_(static_cast<int>(prompt.size())),
      length_(prompt_length_) {
  if (!options_.seed) options_.seed = fresh_seed();
  for (const auto& [token, bias] : options_.logit_bias) adjustments_[place_of(token)].bias += bias;
  if (!penalizes()) return;
  tokens_.assign(prompt.begin(), prompt.end());
  const int seen = std::min(options_.repetition_window.value_or(length_), length_);
  for (int index = length_ - seen; index < length_; ++index) count(index, 1);
}

SampleRequest Sampler::request() const {
  return {.params = sample_params(options_, length_), .adjustments = adjustments_};
}

void Sampler::accept(Token token) {
  ++length_;
  if (!penalizes()) return;
  tokens_.push_back(token);
  count_last(1);
}

void Sampler::retract() {
  if (penalizes()) {
    count_last(-1);
    tokens_.pop_back();
  }
  --length_;
}

bool Sampler::penalizes() const {
  if (options_.repetition_window == 0) return false;
  return options_.repetition_penalty != 1 || options_.frequency_penalty != 0 ||
         options_.presence_penalty != 0;
}

size_t Sampler::place_of(Token token) {
  const auto [entry, is_new] = places_.try_emplace(token, adjustments_.size());
  if (is_new) {
    adjustments_.push_back({.token = token});
    uses_.emplace_back();
  }
  return entry->second;
}

// Only the repetition penalty sees the prompt.
void Sampler::count(int index, int change) {
  if (index < prompt_length_ && options_.repetition_penalty == 1) return;
  const size_t place = place_of(tokens_[index]);
  Uses& uses = uses_[place];
  (index < prompt_length_ ? uses.in_prompt : uses.in_reply) += change;
  LogitAdjustment& adjustment = adjustments_[place];
  adjustment.repetition_penalty =
      uses.in_prompt + uses.in_reply > 0 ? options_.repetition_penalty : 1;
  adjustment.count_penalty =
      uses.in_reply > 0 ? options_.presence_penalty + uses.in_reply * options_.frequency_penalty
                        : 0;
}

// As the last token enters the window, an earlier one leaves it.
void Sampler::count_last(int change) {
  count(length_ - 1, change);
  const int window = options_.repetition_window.value_or(length_);
  if (window < length_) count(length_ - 1 - window, -change);
}

void ban_unless_last(SampleRequest& request, std::span<const Token> tokens,
                     std::span<const Token> suppressed, int vocabulary) {
  Mask mask = request.mask.empty() ? whole_vocabulary(vocabulary) : request.mask;
  for (const Token token : tokens) ban(mask, token);
  for (const Token token : suppressed) ban(mask, token);
  for (const LogitAdjustment& adjustment : request.adjustments) {
    if (std::isinf(adjustment.bias)) ban(mask, adjustment.token);
  }
  if (std::ranges::any_of(mask, [](uint32_t word) { return word != 0; })) {
    request.mask = std::move(mask);
  }
}

}  // namespace hf2q
