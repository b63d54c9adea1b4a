// Arithmetic within one thread: on four floats at a time, on pairs of halves, and the scalar
// functions of the ops.
#pragma once

#include <cuda_fp16.h>

#include <cmath>
#include <cstdint>

#include "graph/ops.h"

namespace hf2q::cuda {

__device__ inline bool is_quad_aligned(const float* at) {
  return reinterpret_cast<uintptr_t>(at) % sizeof(float4) == 0;
}

// Four values from `column` on, with zeros past `width`.
__device__ inline float4 load_quad(const float* row, int column, int width) {
  const float* at = row + column;
  const int left = width - column;
  if (left >= 4 && is_quad_aligned(at)) return *reinterpret_cast<const float4*>(at);
  return {left > 0 ? at[0] : 0, left > 1 ? at[1] : 0, left > 2 ? at[2] : 0, left > 3 ? at[3] : 0};
}

__device__ inline void store_quad(float* row, int column, int width, float4 quad) {
  float* at = row + column;
  const int left = width - column;
  if (left >= 4 && is_quad_aligned(at)) {
    *reinterpret_cast<float4*>(at) = quad;
    return;
  }
  if (left > 0) at[0] = quad.x;
  if (left > 1) at[1] = quad.y;
  if (left > 2) at[2] = quad.z;
  if (left > 3) at[3] = quad.w;
}

__device__ inline float4 operator+(float4 a, float4 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
__device__ inline float4 operator*(float4 a, float4 b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}
__device__ inline float4 operator*(float4 a, float b) { return a * float4{b, b, b, b}; }
__device__ inline float dot(float4 a, float4 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
__device__ inline float peak(float4 a) {
  return fmaxf(fmaxf(fabsf(a.x), fabsf(a.y)), fmaxf(fabsf(a.z), fabsf(a.w)));
}

__device__ inline uint32_t as_word(half2 pair) { return reinterpret_cast<uint32_t&>(pair); }
__device__ inline half2 as_pair(uint32_t word) { return reinterpret_cast<half2&>(word); }
__device__ inline uint32_t narrow_pair(float low, float high) {
  return as_word(__floats2half2_rn(low, high));
}
__device__ inline uint2 narrow_quad(float4 a) {
  return {narrow_pair(a.x, a.y), narrow_pair(a.z, a.w)};
}

// What narrowing loses, narrowed in its turn. The two together hold 22 bits.
__device__ inline uint32_t narrow_remainders(float low, float high) {
  const float2 kept = __half22float2(as_pair(narrow_pair(low, high)));
  return narrow_pair(low - kept.x, high - kept.y);
}
__device__ inline uint2 narrow_remainders(float4 a) {
  return {narrow_remainders(a.x, a.y), narrow_remainders(a.z, a.w)};
}

// The power of two that brings values up to `peak` near the top of f16's range, and its inverse.
struct HalfRange {
  float into;
  float back;

  __device__ explicit HalfRange(float peak) {
    const int exponent = max(__float_as_int(peak) >> 23, 14);
    into = __int_as_float((267 - exponent) << 23);
    back = __int_as_float((exponent - 13) << 23);
  }
};

// An integer that orders as the float does.
__device__ inline uint32_t ordered_bits(float value) {
  const uint32_t bits = __float_as_uint(value + 0.0F);  // the sum turns -0 into 0
  return bits >> 31 ? ~bits : bits | 0x80000000;
}

__device__ inline float from_ordered_bits(uint32_t bits) {
  return __uint_as_float(bits >> 31 ? bits & 0x7FFFFFFF : ~bits);
}

__device__ inline float sigmoid(float x) { return __fdividef(1, 1 + __expf(-x)); }

// To about 1e-7 of the cap.
__device__ inline float soft_capped(float x, float cap) {
  return cap * (2 * sigmoid(__fdividef(2 * x, cap)) - 1);
}

__device__ inline float softplus(float x) { return x > 20 ? x : log1pf(expf(x)); }

// Whether `apply_gating<true>` will do, which spares the instructions that few models need.
constexpr bool is_usual(const Gating& gating) {
  return gating.activation != Activation::kReluSquared &&
         gating.activation != Activation::kIdentity && gating.beta == 1 && gating.up_offset == 0 &&
         gating.up_cap == 0;
}

// The comparisons let a NaN through.
template <bool kIsUsual = false>
__device__ float apply_gating(const Gating& gating, float gate, float up) {
  constexpr float kTwiceSqrtTwoOverPi = 1.5957691216F;
  const bool has_caps = !kIsUsual && gating.up_cap != 0;
  if (has_caps) up = soft_capped(up, gating.up_cap);
  if (gate > gating.limit) gate = gating.limit;
  if (fabsf(up) > gating.limit) up = copysignf(gating.limit, up);
  float argument = gating.activation == Activation::kGeluTanh
                       ? kTwiceSqrtTwoOverPi * gate * (1 + 0.044715F * gate * gate)
                       : gate;
  if constexpr (!kIsUsual) {
    up += gating.up_offset;
    if (gating.activation == Activation::kIdentity) return gate * up;
    if (gating.activation == Activation::kReluSquared) return (gate < 0 ? 0 : gate * gate) * up;
    if (gating.activation == Activation::kSilu) argument *= gating.beta;
    if (has_caps) gate = soft_capped(gate, gating.gate_cap);
  }
  const float opening = sigmoid(argument);
  return (gating.activation == Activation::kSigmoid ? opening : gate * opening) * up;
}

}  // namespace hf2q::cuda
