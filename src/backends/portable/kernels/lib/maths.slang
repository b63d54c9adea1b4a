// Scalar functions. Vulkan promises little of sin, cos, tanh and of log near 1, so these are ours.
#pragma once
#include "target.slang"

// Below every score, and still finite.
static const float kLowest = -3e38;
static const float kLog2E = 1.44269504;

float negative_infinity() { return asfloat(0xFF800000U); }
bool is_finite(float x) { return (asuint(x) & 0x7F800000) != 0x7F800000; }

// Unlike min and max, these keep a NaN.
float at_most(float x, float limit) { return x > limit ? limit : x; }
float at_least(float x, float limit) { return x < limit ? limit : x; }

int exponent_of(float x) { return int(asuint(x) >> 23 & 0xFF) - 127; }
float power_of_two(int exponent) { return asfloat((exponent + 127) << 23); }

// Rounded as a CPU's division is, which a GPU's need not be.
float reciprocal(float x) {
  const float guess = 1 / x;
  return fma(fma(-x, guess, 1.0), guess, guess);
}

float sigmoid(float x) { return 1 / (1 + exp(at_most(-x, 87))); }

// log(1 + x).
float log_1p(float x) {
  if (abs(x) > 0.25) return log(1 + x);
  const float z = x / (2 + x);
  const float square = z * z;
  return 2 * z * (1 + square * (1.0 / 3 + square * (0.2 + square * (1.0 / 7))));
}

float softplus(float x) { return x > 20 ? x : log_1p(exp(x)); }

float hyperbolic_tangent(float x) {
  const float square = x * x;
  if (square < 0.04) return x * (1 - square * (1.0 / 3 - square * (2.0 / 15 - square * 0.054)));
  return 2 * sigmoid(2 * x) - 1;
}

// The share of a standard normal distribution below x, to 1e-7 (Abramowitz and Stegun, 7.1.26).
float normal_share(float x) {
  const float t = 1 / (1 + 0.2316419 * abs(x));
  const float series =
      t * (0.254829592 +
           t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
  const float tail = 0.5 * series * exp(-0.5 * x * x);
  return x < 0 ? tail : 1 - tail;
}

float activate(Activation activation, float x) {
  switch (activation) {
    case Activation.kSilu: return x * sigmoid(x);
    case Activation.kGeluTanh: return x * sigmoid(1.5957691216 * (x + 0.044715 * x * x * x));
    case Activation.kSigmoid: return sigmoid(x);
    case Activation.kGeluErf: return x * normal_share(x);
    case Activation.kTanh: return hyperbolic_tangent(x);
    case Activation.kReluSquared: return x < 0 ? 0 : x * x;
    default: return x;
  }
}

float apply_gating(Gating gating, float gate, float up) {
  const float x = at_most(gate, gating.limit);
  float factor = x;
  if (gating.up_cap != 0) {
    factor = gating.gate_cap * hyperbolic_tangent(x / gating.gate_cap);
    up = gating.up_cap * hyperbolic_tangent(up / gating.up_cap);
  }
  const float opened = gating.activation == Activation.kSilu ? factor * sigmoid(gating.beta * x)
                                                             : activate(gating.activation, x);
  return opened * (at_least(at_most(up, gating.limit), -gating.limit) + gating.up_offset);
}

// The cosine and the sine of an angle below 2^24. Whole turns are dropped in integers, since RoPE's
// angles have up to a million of them.
float2 cos_sin(float angle) {
  const uint64_t mantissa = (asuint(angle) & 0x7FFFFF) | 0x800000;
  // 2^64 / 2 pi, in two words.
  const uint64_t product = mantissa * 0x28BE60DB + (mantissa * 0x9391054AULL >> 32);
  const uint magnitude = uint(product >> clamp(23 - exponent_of(angle), 0, 63));
  const uint turn = angle < 0 ? 0 - magnitude : magnitude;  // in 2^-32 turns
  const uint quadrant = (turn + 0x20000000) >> 30;
  const float x = float(int(turn - (quadrant << 30))) * 1.46291808e-9;
  const float s = x * x;
  const float cosine = 1 - s * (0.5 - s * (1.0 / 24 - s * (1.0 / 720 - s * (1.0 / 40320))));
  const float sine = x - x * s * (1.0 / 6 - s * (1.0 / 120 - s * (1.0 / 5040 - s / 362880)));
  const float2 turned = (quadrant & 1) == 0 ? float2(cosine, sine) : float2(-sine, cosine);
  return quadrant < 2 ? turned : -turned;
}
