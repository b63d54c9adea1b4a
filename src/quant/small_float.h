// The 8-bit and 4-bit floats of the OCP formats, held as their bits. Narrowing rounds to nearest,
// ties to even, and saturates at the largest finite value.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>

namespace hf2q {

constexpr float kLargestE4M3 = 448;
constexpr float kLargestE2M1 = 6;

// A sign, `kExponentBits` and `kMantissaBits`, with subnormals and no infinities.
template <int kExponentBits, int kMantissaBits>
struct FloatLayout {
  static constexpr int kSignBit = kExponentBits + kMantissaBits;
  static constexpr int kDroppedBits = 23 - kMantissaBits;
  static constexpr uint32_t kRebias = (128 - (1U << (kExponentBits - 1))) << 23;
  static constexpr float kSmallestNormal = std::bit_cast<float>(kRebias + (1U << 23));
  static constexpr float kSubnormalStep = kSmallestNormal / (1 << kMantissaBits);

  static constexpr float upcast(uint32_t code) {
    const uint32_t magnitude = code & ((1U << kSignBit) - 1);
    const float value = magnitude < (1U << kMantissaBits)
                            ? static_cast<float>(magnitude) * kSubnormalStep
                            : std::bit_cast<float>((magnitude << kDroppedBits) + kRebias);
    return (code >> kSignBit & 1) != 0 ? -value : value;
  }

  static constexpr uint8_t narrow(float value, float largest) {
    const uint32_t sign = std::bit_cast<uint32_t>(value) >> 31 << kSignBit;
    const float absolute = std::bit_cast<float>(std::bit_cast<uint32_t>(value) & 0x7FFFFFFF);
    if (absolute < kSmallestNormal) {
      // Floats just above this one are spaced like our subnormals, so adding it does the rounding.
      const float rounder = kSubnormalStep * 0x1p23F;
      return sign |
             (std::bit_cast<uint32_t>(absolute + rounder) - std::bit_cast<uint32_t>(rounder));
    }
    const uint32_t bits =
        std::bit_cast<uint32_t>(absolute < largest ? absolute : largest) - kRebias;
    const uint32_t half_step = (1U << (kDroppedBits - 1)) - 1 + (bits >> kDroppedBits & 1);
    return sign | (bits + half_step) >> kDroppedBits;
  }
};

// PyTorch's float8_e4m3fn.
constexpr float e4m3_to_float(uint8_t code) {
  if ((code & 0x7F) == 0x7F) return std::numeric_limits<float>::quiet_NaN();
  return FloatLayout<4, 3>::upcast(code);
}

constexpr uint8_t float_to_e4m3(float value) {
  const bool is_nan = (std::bit_cast<uint32_t>(value) & 0x7FFFFFFF) > 0x7F800000;
  return is_nan ? 0x7F : FloatLayout<4, 3>::narrow(value, kLargestE4M3);
}

// FP4, in the low four bits: 0, 0.5, 1, 1.5, 2, 3, 4, 6, then their negatives. It has no NaN.
constexpr float e2m1_to_float(uint8_t code) { return FloatLayout<2, 1>::upcast(code); }

constexpr uint8_t float_to_e2m1(float value) {
  return FloatLayout<2, 1>::narrow(value, kLargestE2M1);
}

// A scale of 2^(code - 127).
constexpr float e8m0_to_float(uint8_t code) {
  if (code == 0xFF) return std::numeric_limits<float>::quiet_NaN();
  return code == 0 ? 0x1p-127F : std::bit_cast<float>(static_cast<uint32_t>(code) << 23);
}

// The smallest scale that is at least `value`, which must not be negative. Scales round up, so that
// what they divide stays in range.
constexpr uint8_t float_to_e8m0_up(float value) {
  if (value <= 0x1p-127F) return 0;
  const uint32_t code = (std::bit_cast<uint32_t>(value) + 0x007FFFFF) >> 23;
  return code < 0xFE ? code : 0xFE;
}

}  // namespace hf2q
