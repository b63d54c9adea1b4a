// The vector types of the instruction set being compiled. The build names it in HF2Q_SET, and its
// count of 32-bit lanes in HF2Q_LANES. The compiler supplies arithmetic, shifts and comparisons.
#pragma once

#include <cstddef>
#include <cstdint>

// Kernels keep small arrays in registers, which needs every loop over them unrolled and every
// function that takes them inlined.
#define HF2Q_UNROLL _Pragma("GCC unroll 64")
#define HF2Q_INLINE [[gnu::always_inline]] inline

namespace hf2q::cpu::HF2Q_SET {

constexpr int kLanes = HF2Q_LANES;

using Floats [[gnu::vector_size(4 * HF2Q_LANES)]] = float;
using Ints [[gnu::vector_size(4 * HF2Q_LANES)]] = int32_t;
using Words [[gnu::vector_size(4 * HF2Q_LANES)]] = uint32_t;

template <typename To, typename From>
HF2Q_INLINE To as(From bits) {
  return __builtin_bit_cast(To, bits);
}

// Neither needs an aligned address.
template <typename Type>
HF2Q_INLINE Type read(const void* from) {
  Type value;
  __builtin_memcpy(&value, from, sizeof(value));
  return value;
}

template <typename Type>
HF2Q_INLINE void write(void* to, Type value) {
  __builtin_memcpy(to, &value, sizeof(value));
}

}  // namespace hf2q::cpu::HF2Q_SET
