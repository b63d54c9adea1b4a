#include "quant/fp4.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "quant/bit_plane.h"
#include "quant/blocks.h"
#include "quant/small_float.h"

namespace hf2q::quant {
namespace {

using Nibbles = BitPlane<4, 16>;
constexpr int kValues = BlockMXFP4::kValues;

// Above this, the largest levels overflow f32.
constexpr uint8_t kLargestExponent = 252;

struct Rounded {
  BlockMXFP4 block;
  float error;  // squared, in steps of the scale
};

// `importance` may be null.
Rounded round_block(const float* values, const float* importance, uint8_t exponent) {
  const float scale = e8m0_to_float(exponent);
  uint8_t codes[kValues];
  float residuals[kValues];
  for (int i = 0; i < kValues; ++i) {
    const float position = values[i] / scale;
    codes[i] = float_to_e2m1(position);
    residuals[i] = position - e2m1_to_float(codes[i]);
  }
  Rounded rounded = {.block = {.exponent = exponent}, .error = 0};
  for (int i = 0; i < kValues; ++i) {
    rounded.error += residuals[i] * residuals[i] * (importance != nullptr ? importance[i] : 1);
  }
  Nibbles::pack(codes, rounded.block.nibbles);
  return rounded;
}

// The smallest scale that clips nothing holds any values that are on the grid, since doubling an
// FP4 value up to 3 gives another. For other values, clipping at half that scale may cost less.
BlockMXFP4 encode_block(const float* values, const float* importance) {
  float largest = 0;
  for (int i = 0; i < kValues; ++i) largest = std::max(largest, std::abs(values[i]));
  const uint8_t exponent = std::min(float_to_e8m0_up(largest / kLargestE2M1), kLargestExponent);
  const Rounded whole = round_block(values, importance, exponent);
  if (whole.error == 0 || exponent == 0) return whole.block;
  const Rounded clipped = round_block(values, importance, exponent - 1);
  return clipped.error / 4 < whole.error ? clipped.block : whole.block;
}

}  // namespace

void decode_mxfp4(std::span<const std::byte> bytes, std::span<float> values) {
  for (size_t index = 0; index < values.size() / kValues; ++index) {
    BlockMXFP4 block;
    std::memcpy(&block, &bytes[index * sizeof block], sizeof block);
    uint8_t codes[kValues];
    Nibbles::unpack(block.nibbles, codes);
    const float scale = std::ldexp(1.0F, block.exponent - 128);
    for (int i = 0; i < kValues; ++i) {
      values[index * kValues + i] = scale * static_cast<float>(kMxfp4Values[codes[i]]);
    }
  }
}

void decode_nvfp4(std::span<const std::byte> bytes, std::span<float> values) {
  for (size_t first = 0; first < values.size(); first += BlockNVFP4::kValues) {
    BlockNVFP4 block;
    std::memcpy(&block, &bytes[first / BlockNVFP4::kValues * sizeof block], sizeof block);
    uint8_t codes[BlockNVFP4::kValues];
    BitPlane<4, 8>::unpack(block.nibbles, codes);
    for (int i = 0; i < BlockNVFP4::kValues; ++i) {
      const uint8_t stored = block.group_scales[i / BlockNVFP4::kGroupValues];
      const float scale = stored == 0x7F ? 0 : FloatLayout<4, 3>::upcast(stored & 0x7F) / 2;
      values[first + i] = scale * static_cast<float>(kMxfp4Values[codes[i]]);
    }
  }
}

void encode_mxfp4(std::span<const float> values, std::span<std::byte> bytes,
                  std::span<const float> importance) {
  for (size_t index = 0; index < values.size() / kValues; ++index) {
    const size_t first = index * kValues;
    const BlockMXFP4 block = encode_block(
        &values[first], importance.empty() ? nullptr : &importance[first % importance.size()]);
    std::memcpy(&bytes[index * sizeof block], &block, sizeof block);
  }
}

}  // namespace hf2q::quant
