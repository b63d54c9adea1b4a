// The stored layout of the IQ2 and IQ3 types, byte for byte as in a GGUF file. A block is 32 runs
// of 8 values, and each value is
//
//   scale * kUnit * (2 * group scale + 1) * its level in a point of the codebook, signed
//
// No product rounds in f32. `scale` is f16 bits. CUDA code may include this header.
#pragma once

#include "quant/codebooks.h"

namespace hf2q {

struct CodebookRun {
  static constexpr int kValues = 8;
  int points[2];  // one of 8 values, or two of 4
  int signs;      // bit i negates value i
  int group_scale;
};

// Where only seven signs are stored, the eighth makes the count of negative values even.
constexpr int with_eighth_sign(int seven) {
  int parity = seven ^ seven >> 4;
  parity ^= parity >> 2;
  return seven | ((parity ^ parity >> 1) & 1) << 7;
}

// A little-endian word with seven signs for each of four runs, and then their group scale.
struct SignsAndScale {
  uint16_t halves[2];

  constexpr int signs(int run) const {
    return with_eighth_sign((halves[0] | uint32_t{halves[1]} << 16) >> 7 * run & 127);
  }
  constexpr int group_scale() const { return halves[1] >> 12; }
};

// Field i of `bytes`, counted from the lowest bits of the first.
constexpr int packed_field(const uint8_t* bytes, int bits, int i) {
  return bytes[i * bits / 8] >> i * bits % 8 & ((1 << bits) - 1);
}

struct BlockIQ2_XXS {
  static constexpr int kValues = 256;
  static constexpr float kUnit = 0.125F;
  static constexpr const auto& kCodebook = kIq2XxsCodebook;
  uint16_t scale;
  struct {
    uint8_t points[4];
    SignsAndScale rest;
  } groups[8];

  constexpr CodebookRun run(int r) const {
    const auto& group = groups[r / 4];
    return {{group.points[r % 4]}, group.rest.signs(r % 4), group.rest.group_scale()};
  }
};

struct BlockIQ2_XS {
  static constexpr int kValues = 256;
  static constexpr float kUnit = 0.125F;
  static constexpr const auto& kCodebook = kIq2XsCodebook;
  uint16_t scale;
  uint16_t runs[32];  // nine bits of a point, then seven signs
  uint8_t group_scales[8];

  constexpr CodebookRun run(int r) const {
    return {{runs[r] & 511}, with_eighth_sign(runs[r] >> 9), packed_field(group_scales, 4, r / 2)};
  }
};

struct BlockIQ2_S {
  static constexpr int kValues = 256;
  static constexpr float kUnit = 0.125F;
  static constexpr const auto& kCodebook = kIq2SCodebook;
  uint16_t scale;
  uint8_t points[32];
  uint8_t signs[32];
  uint8_t points_high[8];
  uint8_t group_scales[8];

  constexpr CodebookRun run(int r) const {
    return {{points[r] | packed_field(points_high, 2, r) << 8},
            signs[r],
            packed_field(group_scales, 4, r / 2)};
  }
};

struct BlockIQ3_XXS {
  static constexpr int kValues = 256;
  static constexpr float kUnit = 0.25F;
  static constexpr const auto& kCodebook = kIq3XxsCodebook;
  uint16_t scale;
  uint8_t points[64];
  SignsAndScale groups[8];

  constexpr CodebookRun run(int r) const {
    const SignsAndScale& group = groups[r / 4];
    return {{points[2 * r], points[2 * r + 1]}, group.signs(r % 4), group.group_scale()};
  }
};

struct BlockIQ3_S {
  static constexpr int kValues = 256;
  static constexpr float kUnit = 1;
  static constexpr const auto& kCodebook = kIq3SCodebook;
  uint16_t scale;
  uint8_t points[64];
  uint8_t points_high[8];
  uint8_t signs[32];
  uint8_t group_scales[4];

  constexpr int point(int i) const { return points[i] | packed_field(points_high, 1, i) << 8; }
  constexpr CodebookRun run(int r) const {
    return {{point(2 * r), point(2 * r + 1)}, signs[r], packed_field(group_scales, 4, r / 4)};
  }
};

static_assert(sizeof(BlockIQ2_XXS) == 66 && sizeof(BlockIQ2_XS) == 74 && sizeof(BlockIQ2_S) == 82);
static_assert(sizeof(BlockIQ3_XXS) == 98 && sizeof(BlockIQ3_S) == 110);

}  // namespace hf2q
