// Elementary functions on vectors. NaN passes through all of them.
#pragma once

#include "backends/cpu/kernels/vector.h"

namespace hf2q::cpu::HF2Q_SET {

// Within 3 units in the last place. It is zero below -87, and stops growing at 88.
HF2Q_INLINE Floats exp(Floats x) {
  constexpr float kLog2E = 1.44269504F;
  constexpr float kLn2High = 0.693359375F;  // short enough that its multiples are exact
  constexpr float kLn2Low = -2.12194440e-4F;
  const Floats bounded = min(max(x, splat(-87.0F)), splat(88.0F));
  const Floats shifted = multiply_add(bounded, splat(kLog2E), splat(kRounder));
  const Floats power = shifted - kRounder;
  const Floats rest =
      multiply_add(power, splat(-kLn2Low), multiply_add(power, splat(-kLn2High), bounded));

  constexpr float kTaylor[] = {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1, 1};
  Floats series = splat(1.0F / 720);
  HF2Q_UNROLL
  for (const float coefficient : kTaylor) series = multiply_add(series, rest, splat(coefficient));
  const auto two_to_the_power = as<Floats>((as<Words>(shifted) + 127) << 23);
  return x < -87.0F ? Floats{} : series * two_to_the_power;
}

// factor * sigmoid(x).
HF2Q_INLINE Floats times_sigmoid(Floats factor, Floats x) { return factor / (1.0F + exp(-x)); }

HF2Q_INLINE Floats tanh(Floats x) { return times_sigmoid(splat(2.0F), x + x) - 1.0F; }

// x times the normal distribution's share below x. The tail is formula 7.1.26 of Abramowitz and
// Stegun's handbook, which is within 1.5e-7.
HF2Q_INLINE Floats gelu_erf(Floats x) {
  constexpr float kSqrtHalf = 0.7071067812F;
  constexpr float kCoefficients[] = {-1.453152027F, 1.421413741F, -0.284496736F, 0.254829592F};
  const Floats z = max(x, -x) * kSqrtHalf;
  const Floats t = 1.0F / multiply_add(z, splat(0.3275911F), splat(1.0F));
  Floats series = splat(1.061405429F);
  HF2Q_UNROLL
  for (const float coefficient : kCoefficients)
    series = multiply_add(series, t, splat(coefficient));
  const Floats tail = 0.5F * t * series * exp(-z * z);
  return x * (x > 0.0F ? 1.0F - tail : tail);
}

HF2Q_INLINE Floats activate(Activation activation, float beta, Floats x) {
  if (activation == Activation::kSilu) return times_sigmoid(x, beta * x);
  if (activation == Activation::kReluSquared) return x < 0.0F ? Floats{} : x * x;
  if (activation == Activation::kIdentity) return x;
  if (activation == Activation::kSigmoid) return times_sigmoid(splat(1.0F), x);
  if (activation == Activation::kGeluErf) return gelu_erf(x);
  if (activation == Activation::kTanh) return tanh(x);
  // GELU's (1 + tanh(u)) / 2 is sigmoid(2u).
  constexpr float kTwiceSqrtTwoOverPi = 1.5957691216F;
  return times_sigmoid(x, kTwiceSqrtTwoOverPi * multiply_add(0.044715F * x, x * x, x));
}

inline float dot(const float* a, const float* b, int width) {
  Floats sums{};
  for_each_vector(width, [&](int i, int lanes) {
    sums = multiply_add(load(a + i, lanes), load(b + i, lanes), sums);
  });
  return sum_lanes(sums);
}

}  // namespace hf2q::cpu::HF2Q_SET
