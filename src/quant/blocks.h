// The stored layout of every block type, byte for byte as in a GGUF file. Each comment gives the
// formula for value i of a block. Products are formed in f32, left to right.
//
// `scale` and `min` are f16 bits. No block needs more than 2-byte alignment. CUDA code may include
// this header.
#pragma once

#include <cstdint>

namespace hf2q {

// Blocks of 32 values. In `nibbles`, value i < 16 is the low half of byte i, and value i + 16 is
// its high half. Bit i of `fifth_bits`, read as a little-endian word, belongs to value i.

// scale * (nibble - 8)
struct BlockQ4_0 {
  static constexpr int kValues = 32;
  uint16_t scale;
  uint8_t nibbles[16];
};

// scale * nibble + min
struct BlockQ4_1 {
  static constexpr int kValues = 32;
  uint16_t scale;
  uint16_t min;
  uint8_t nibbles[16];
};

// scale * (16 * fifth bit + nibble - 16)
struct BlockQ5_0 {
  static constexpr int kValues = 32;
  uint16_t scale;
  uint8_t fifth_bits[4];
  uint8_t nibbles[16];
};

// scale * (16 * fifth bit + nibble) + min
struct BlockQ5_1 {
  static constexpr int kValues = 32;
  uint16_t scale;
  uint16_t min;
  uint8_t fifth_bits[4];
  uint8_t nibbles[16];
};

// scale * codes[i]
struct BlockQ8_0 {
  static constexpr int kValues = 32;
  uint16_t scale;
  int8_t codes[32];
};

constexpr int8_t kIq4Values[16] = {-127, -104, -83, -65, -49, -35, -22, -10,
                                   1,    13,   25,  38,  53,  69,  89,  113};

// scale * kIq4Values[nibble]
struct BlockIQ4_NL {
  static constexpr int kValues = 32;
  uint16_t scale;
  uint8_t nibbles[16];
};

// The E2M1 values, doubled to make them integers.
constexpr int8_t kMxfp4Values[16] = {0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12};

// 2^(exponent - 128) * kMxfp4Values[nibble]
struct BlockMXFP4 {
  static constexpr int kValues = 32;
  uint8_t exponent;  // E8M0
  uint8_t nibbles[16];
};

// Four groups of 16: half of group_scales[g] * kMxfp4Values[nibble]. Its tensor usually has a scale
// too.
struct BlockNVFP4 {
  static constexpr int kValues = 64;
  static constexpr int kGroupValues = 16;
  uint8_t group_scales[4];  // E4M3 without its sign. The code 0x7F stands for zero
  uint8_t nibbles[32];      // value 16g + 8s + j is half s of byte 8g + j
};

// Blocks of 256 values, in groups of 16 or 32 that each have a small integer scale of their own.

// Groups of 16: scale * group scale * crumb - min * group min
struct BlockQ2_K {
  static constexpr int kValues = 256;
  uint8_t groups[16];  // the scale in the low half, the min in the high half
  uint8_t crumbs[64];  // value 128h + 32s + j is bits 2s and 2s + 1 of byte 32h + j
  uint16_t scale;
  uint16_t min;
};

// Groups of 16: scale * group_scale(g) * (4 * third bit + crumb - 4)
struct BlockQ3_K {
  static constexpr int kValues = 256;
  uint8_t third_bits[32];  // value 32s + j is bit s of byte j
  uint8_t crumbs[64];      // as in Q2_K
  uint8_t groups[12];
  uint16_t scale;

  constexpr int group_scale(int g) const {
    const int low = groups[g % 8] >> (g / 8 * 4) & 15;
    const int high = groups[8 + g % 4] >> (g / 4 * 2) & 3;
    return (low | high << 4) - 32;
  }
};

// Eight 6-bit scales and eight 6-bit mins. The first four of each fill the low bits of a byte. The
// last four keep their low halves in bytes 8 to 11, and their top two bits above the first four.
struct ScalesAndMins {
  uint8_t bytes[12];

  constexpr int scale(int g) const {
    return g < 4 ? bytes[g] & 63 : (bytes[g + 4] & 15) | (bytes[g - 4] >> 6 << 4);
  }
  constexpr int min(int g) const {
    return g < 4 ? bytes[g + 4] & 63 : (bytes[g + 4] >> 4) | (bytes[g] >> 6 << 4);
  }
};

// Groups of 32: scale * groups.scale(g) * nibble - min * groups.min(g)
struct BlockQ4_K {
  static constexpr int kValues = 256;
  uint16_t scale;
  uint16_t min;
  ScalesAndMins groups;
  uint8_t nibbles[128];  // value 64p + 32s + j is half s of byte 32p + j
};

// Groups of 32: scale * groups.scale(g) * (16 * fifth bit + nibble) - min * groups.min(g)
struct BlockQ5_K {
  static constexpr int kValues = 256;
  uint16_t scale;
  uint16_t min;
  ScalesAndMins groups;
  uint8_t fifth_bits[32];  // value 32s + j is bit s of byte j
  uint8_t nibbles[128];    // as in Q4_K
};

// Groups of 16: scale * group_scales[g] * (16 * crumb + nibble - 32)
struct BlockQ6_K {
  static constexpr int kValues = 256;
  uint8_t nibbles[128];  // value 128h + 64s + j is half s of byte 64h + j
  uint8_t crumbs[64];    // as in Q2_K
  int8_t group_scales[16];
  uint16_t scale;
};

// Groups of 32: scale * group_scale(g) * kIq4Values[nibble]
struct BlockIQ4_XS {
  static constexpr int kValues = 256;
  uint16_t scale;
  uint16_t groups_high;
  uint8_t groups_low[4];
  uint8_t nibbles[128];  // 16 bytes for each group, as in a block of 32

  constexpr int group_scale(int g) const {
    const int low = groups_low[g / 2] >> (g % 2 * 4) & 15;
    const int high = groups_high >> (2 * g) & 3;
    return (low | high << 4) - 32;
  }
};

static_assert(sizeof(BlockQ4_0) == 18 && sizeof(BlockQ4_1) == 20 && sizeof(BlockQ5_0) == 22);
static_assert(sizeof(BlockQ5_1) == 24 && sizeof(BlockQ8_0) == 34 && sizeof(BlockMXFP4) == 17);
static_assert(sizeof(BlockQ2_K) == 84 && sizeof(BlockQ3_K) == 110 && sizeof(BlockQ4_K) == 144);
static_assert(sizeof(BlockQ5_K) == 176 && sizeof(BlockQ6_K) == 210);
static_assert(sizeof(BlockIQ4_NL) == 18 && sizeof(BlockIQ4_XS) == 136 && sizeof(BlockNVFP4) == 36);

}  // namespace hf2q
