// The two 16-bit floats, held as their bits. Narrowing rounds to nearest, ties to even. There are
// no branches that a compiler cannot turn into selects, so loops over these vectorize.
#pragma once

#include <bit>
#include <cstdint>

namespace hf2q {

constexpr float kLargestF16 = 65504;

constexpr float f16_to_float(uint16_t half) {
  const uint32_t sign = static_cast<uint32_t>(half & 0x8000) << 16;
  const int32_t magnitude = half & 0x7FFF;
  const uint32_t rebias = magnitude >= 0x7C00 ? 255 - 31 : 127 - 15;
  const uint32_t normal = (static_cast<uint32_t>(magnitude) << 13) + (rebias << 23);
  const auto subnormal = std::bit_cast<uint32_t>(static_cast<float>(magnitude) * 0x1p-24F);
  const uint32_t is_subnormal = magnitude < 0x0400 ? ~0U : 0U;
  return std::bit_cast<float>(sign | (subnormal & is_subnormal) | (normal & ~is_subnormal));
}

// Values past the range become infinite.
constexpr uint16_t float_to_f16(float value) {
  const auto bits = std::bit_cast<uint32_t>(value);
  const uint32_t magnitude = bits & 0x7FFFFFFF;
  // Floats just above 0.5 are spaced like f16 subnormals, so the addition does the rounding.
  const uint32_t subnormal = std::bit_cast<uint32_t>(std::bit_cast<float>(magnitude) + 0.5F) -
                             std::bit_cast<uint32_t>(0.5F);
  const uint32_t normal = (magnitude - ((127 - 15) << 23) + 0x0FFF + (magnitude >> 13 & 1)) >> 13;
  const uint32_t is_subnormal = magnitude < std::bit_cast<uint32_t>(0x1p-14F) ? ~0U : 0U;
  uint32_t half = (subnormal & is_subnormal) | (normal & ~is_subnormal);
  if (magnitude >= std::bit_cast<uint32_t>(0x1p16F)) half = 0x7C00;
  if (magnitude > 0x7F800000) half = 0x7E00;
  return static_cast<uint16_t>(half | (bits >> 16 & 0x8000));
}

constexpr float bf16_to_float(uint16_t half) {
  return std::bit_cast<float>(static_cast<uint32_t>(half) << 16);
}

constexpr uint16_t float_to_bf16(float value) {
  const auto bits = std::bit_cast<uint32_t>(value);
  const bool is_nan = (bits & 0x7FFFFFFF) > 0x7F800000;
  return static_cast<uint16_t>((is_nan ? bits | 0x00400000 : bits + 0x7FFF + (bits >> 16 & 1)) >>
                               16);
}

}  // namespace hf2q
