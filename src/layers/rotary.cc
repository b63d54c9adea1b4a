#include "layers/rotary.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/error.h"
#include "layers/binder.h"

namespace hf2q {
namespace {

// How much of the stretch a pair takes, from 0 to 1.
double stretched_share(const RotaryConfig& config, int pair) {
  if (!config.yarn) return 1;
  const auto pair_that_turns = [&](double turns) {
    const double wavelength = config.yarn->original_context / turns;
    return config.channels / 2.0 * std::log(wavelength / (2 * std::numbers::pi)) /
           std::log(config.base);
  };
  const double fast = pair_that_turns(config.yarn->beta_fast);
  const double slow = pair_that_turns(config.yarn->beta_slow);
  const bool truncate = config.yarn->truncate;
  const double first = std::max(truncate ? std::floor(fast) : fast, 0.0);
  const double last = std::min(truncate ? std::ceil(slow) : slow, config.channels - 1.0);
  return std::clamp((pair - first) / (first == last ? 1e-3 : last - first), 0.0, 1.0);
}

Vector frequencies(const RotaryConfig& config) {
  if (config.channels % 2 != 0) {
    throw InputError("RoPE turns channels in pairs, so it cannot turn {}", config.channels);
  }
  std::vector<float> values;
  for (int pair = 0; pair < config.channels / 2; ++pair) {
    const double share = stretched_share(config, pair);
    double frequency = base_frequency(config.base, pair, config.channels);
    frequency *= 1 - share + share / config.stretch;
    if (config.divisors) frequency /= config.divisors.values()[pair];
    if (!std::isfinite(values.emplace_back(static_cast<float>(frequency)))) {
      throw InputError("the RoPE settings give pair {} no finite frequency", pair);
    }
  }
  return make_vector("rope frequencies", values);
}

Vector axes(const RotaryConfig& config) {
  if (config.axes.empty()) return {};
  return make_vector("rope axes", std::vector<float>(config.axes.begin(), config.axes.end()));
}

}  // namespace

double yarn_magnitude(double stretch, double strength) {
  return stretch <= 1 ? 1 : 1 + 0.1 * strength * std::log(stretch);
}

double base_frequency(double base, int pair, int channels) {
  return std::pow(base, -2.0 * pair / channels);
}

Rotary::Rotary(const RotaryConfig& config)
    : frequencies_(frequencies(config)),
      axes_(axes(config)),
      magnitude_(static_cast<float>(config.magnitude)),
      pairing_(config.pairing),
      turns_last_channels_(config.turns_last_channels) {}

Value Rotary::operator()(Value x, int head_dim, int position_offset) const {
  return rope({.x = x,
               .head_dim = head_dim,
               .first_channel = turns_last_channels_ ? head_dim - channels() : 0,
               .pairing = pairing_,
               .frequencies = frequencies_,
               .magnitude = magnitude_,
               .position_offset = position_offset,
               .axes = axes_,
               .temperature = temperature_});
}

Rotary Rotary::with_temperature(Temperature temperature) const {
  Rotary other = *this;
  other.temperature_ = temperature;
  return other;
}

Rotary Rotary::reversed() const {
  Rotary back = *this;
  back.frequencies_ = scaled(frequencies_, -1);
  return back;
}

}  // namespace hf2q
