// The scalar functions that the ops are defined with. Sums are taken in double.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "graph/ops.h"

namespace hf2q::reference {

inline float dot(std::span<const float> a, std::span<const float> b) {
  return static_cast<float>(std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                                  std::multiplies<double>()));
}

// sum += factor * x.
inline void add_scaled(std::span<float> sum, float factor, std::span<const float> x) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += factor * x[i];
}

inline void copy(std::span<const float> from, std::span<float> to) {
  std::copy(from.begin(), from.end(), to.begin());
}

inline void clear(std::span<float> values) { std::fill(values.begin(), values.end(), 0.0F); }

// Run number `index` among runs of `width`.
template <typename Number>
std::span<Number> part(std::span<Number> values, int index, int width) {
  return values.subspan(static_cast<size_t>(index) * width, width);
}

inline float sigmoid(float x) { return 1 / (1 + std::exp(-x)); }

inline float softplus(float x) { return x > 20 ? x : std::log1p(std::exp(x)); }

inline float activate(Activation activation, float x) {
  switch (activation) {
    case Activation::kSilu: return x * sigmoid(x);
    case Activation::kSigmoid: return sigmoid(x);
    case Activation::kGeluErf: return 0.5F * x * std::erfc(-x / std::sqrt(2.0F));
    case Activation::kTanh: return std::tanh(x);
    case Activation::kReluSquared: return x < 0 ? 0 : x * x;
    case Activation::kIdentity: return x;
    case Activation::kGeluTanh: break;
  }
  constexpr float kSqrtTwoOverPi = 0.7978845608F;
  return 0.5F * x * (1 + std::tanh(kSqrtTwoOverPi * (x + 0.044715F * x * x * x)));
}

// A cap of 0 is none.
inline float capped(float x, float cap) { return cap == 0 ? x : cap * std::tanh(x / cap); }

inline float gate(const Gating& gating, float gate, float up) {
  gate = std::min(gate, gating.limit);
  const float opened = gating.activation == Activation::kSilu
                           ? capped(gate, gating.gate_cap) * sigmoid(gating.beta * gate)
                           : activate(gating.activation, gate);
  return opened *
         (std::clamp(capped(up, gating.up_cap), -gating.limit, gating.limit) + gating.up_offset);
}

inline void softmax(std::span<float> values) {
  const float peak = *std::max_element(values.begin(), values.end());
  double sum = 0;
  for (float& value : values) sum += value = std::exp(value - peak);
  for (float& value : values) value = static_cast<float>(value / sum);
}

// The places of the `count` highest scores, best first, with ties to the lower place.
inline std::vector<int32_t> highest(std::span<const float> scores, int count) {
  std::vector<int32_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return scores[a] > scores[b]; });
  order.resize(std::min<size_t>(count, order.size()));
  return order;
}

}  // namespace hf2q::reference
