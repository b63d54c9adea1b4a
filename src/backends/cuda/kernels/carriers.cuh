// Small integers become halves without a conversion: placed in the mantissa of a power of two, they
// add to it, and one subtraction takes that power and the type's zero away from a pair at once.
#pragma once

#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {

// (bits & mask) | rest, in one instruction.
__device__ inline uint32_t mask_and_set(uint32_t bits, uint32_t mask, uint32_t rest) {
  uint32_t result;
  asm("lop3.b32 %0, %1, %2, %3, 0xEA;" : "=r"(result) : "r"(bits), "r"(mask), "r"(rest));
  return result;
}

__device__ inline uint32_t shift_left(uint32_t bits, int count) {
  return count >= 0 ? bits << count : bits >> -count;
}

constexpr uint32_t kBothHalves = 0x10001;

// The f16 whose mantissa bit `shift` is worth one.
constexpr uint32_t carrier(int shift) { return (25U - shift) << 10; }

__device__ inline half2 less_carrier(uint32_t carried, int shift, uint32_t zero) {
  return __hsub2(as_pair(carried), as_pair((carrier(shift) | zero << shift) * kBothHalves));
}

// Bytes i and i + 2 of a word, each on a carrier.
__device__ inline uint32_t byte_pair(uint32_t word, int i) {
  return __byte_perm(carrier(0), word, i == 0 ? 0x1614 : 0x1715);
}

}  // namespace hf2q::cuda
