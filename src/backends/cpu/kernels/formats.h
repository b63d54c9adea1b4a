// How each block type unpacks. A format takes one block from each of kLanes weight rows and writes
// its groups of 32 values, with a row in each lane. quant/blocks.h gives the layouts.
#pragma once

#include "backends/cpu/kernels/vector.h"
#include "quant/blocks.h"

namespace hf2q::cpu::HF2Q_SET {

// value = scale * (code - zero) - minimum. A group has one scale and minimum, or one for each half.
struct WeightGroup {
  Words codes[8];  // word k holds the codes of values 4k to 4k + 3
  Floats scales[2];
  Floats minimums[2];
};

// All that a product needs to know of a format.
struct Coding {
  int bits;
  int zero = 0;
  bool has_minimums = false;
  int parts = 1;
};

constexpr Coding kSignedBytes = {.bits = 8, .zero = kSignedBias};

// Multiplying a byte by this repeats it through a word.
constexpr uint32_t kEveryByte = 0x01010101;

// One block of each of kLanes rows.
struct Blocks {
  LaneRows rows;
  size_t offset;
  Prefetcher& prefetcher;
};

// Words from some offset in the blocks. No load may reach outside its block.
template <int kCount>
struct Loaded {
  HF2Q_INLINE Loaded(const Blocks& blocks, size_t offset = 0) {
    blocks.prefetcher.request<sizeof(words) / kCacheLine>();
    load_transposed<kCount>(blocks.rows, blocks.offset + offset, words);
  }

  HF2Q_INLINE Words operator[](int i) const { return words[i]; }

  Words words[kCount];
};

// In each byte, moves the `count` bits from bit `from` to bit `to`, and clears the rest.
HF2Q_INLINE Words bit_field(Words words, int from, int count, int to = 0) {
  return (from >= to ? words >> (from - to) : words << (to - from)) &
         (((1U << count) - 1) << to) * kEveryByte;
}

HF2Q_INLINE Floats unsigned_byte(Words words, int byte) {
  return to_floats(words >> (8 * byte) & 0xFF);
}

HF2Q_INLINE Floats signed_byte(Words words, int byte) {
  return to_floats(as<Ints>(words << (24 - 8 * byte)) >> 24);
}

// 16 bytes that hold values 0 to 15 in their low halves, and 16 to 31 in their high halves.
HF2Q_INLINE void split_nibbles(const Words* nibbles, WeightGroup& group) {
  HF2Q_UNROLL
  for (int k = 0; k < 8; ++k) group.codes[k] = bit_field(nibbles[k % 4], k / 4 * 4, 4);
}

HF2Q_INLINE void add_fifth_bits(Words bits, WeightGroup& group) {
  HF2Q_UNROLL
  for (int k = 0; k < 8; ++k) {
    // The product moves bit i of a nibble to bit 4 of byte i.
    group.codes[k] |= (bits >> (4 * k) & 15) * 0x02040810 & 0x10 * kEveryByte;
  }
}

struct CodeTable {
  constexpr CodeTable(const int8_t (&values)[16], int zero) : codes() {
    for (int i = 0; i < 16; ++i) codes[i] = static_cast<uint8_t>(values[i] + zero);
  }

  HF2Q_INLINE void translate(const Words* nibbles, WeightGroup& group) const {
    HF2Q_UNROLL
    for (int k = 0; k < 8; ++k) {
      group.codes[k] = look_up(codes, bit_field(nibbles[k % 4], k / 4 * 4, 4));
    }
  }

  uint8_t codes[16];
};

constexpr CodeTable kIq4Table(kIq4Values, kSignedBias);
constexpr CodeTable kMxfp4Table(kMxfp4Values, 16);

// The first 16 bytes of a Q4_K or Q5_K block.
HF2Q_INLINE void unpack_scales_and_minimums(const Blocks& blocks, WeightGroup* groups) {
  const Loaded<4> head(blocks);
  const Floats scale = widen_low_halves(head[0]);
  const Floats minimum = widen_low_halves(head[0] >> 16);
  const Words scales[2] = {bit_field(head[1], 0, 6),
                           bit_field(head[3], 0, 4) | bit_field(head[1], 6, 2, 4)};
  const Words minimums[2] = {bit_field(head[2], 0, 6),
                             bit_field(head[3], 4, 4) | bit_field(head[2], 6, 2, 4)};
  HF2Q_UNROLL
  for (int g = 0; g < 8; ++g) {
    groups[g].scales[0] = scale * unsigned_byte(scales[g / 4], g % 4);
    groups[g].minimums[0] = minimum * unsigned_byte(minimums[g / 4], g % 4);
  }
}

// Sets the codes of `count` groups that share 32 bytes to code(group, word).
template <typename Code>
HF2Q_INLINE void fill_codes(WeightGroup* groups, int first, int count, Code code) {
  HF2Q_UNROLL
  for (int k = 0; k < 8; ++k) {
    HF2Q_UNROLL
    for (int g = first; g < first + count; ++g) groups[g].codes[k] = code(g, k);
  }
}

template <typename Block>
struct Format;

template <>
struct Format<BlockQ4_0> {
  static constexpr Coding kCoding = {.bits = 4, .zero = 8};

  static void unpack(const Blocks& blocks, WeightGroup* group) {
    group->scales[0] = widen_low_halves(Loaded<4>(blocks)[0]);
    split_nibbles(Loaded<4>(blocks, offsetof(BlockQ4_0, nibbles)).words, *group);
  }
};

template <>
struct Format<BlockQ4_1> {
  static constexpr Coding kCoding = {.bits = 4, .has_minimums = true};

  static void unpack(const Blocks& blocks, WeightGroup* group) {
    const Loaded<4> head(blocks);
    group->scales[0] = widen_low_halves(head[0]);
    group->minimums[0] = -widen_low_halves(head[0] >> 16);
    split_nibbles(Loaded<4>(blocks, offsetof(BlockQ4_1, nibbles)).words, *group);
  }
};

template <>
struct Format<BlockQ5_0> {
  static constexpr Coding kCoding = {.bits = 5, .zero = 16};

  static void unpack(const Blocks& blocks, WeightGroup* group) {
    const Loaded<4> head(blocks);
    group->scales[0] = widen_low_halves(head[0]);
    split_nibbles(Loaded<4>(blocks, offsetof(BlockQ5_0, nibbles)).words, *group);
    add_fifth_bits(head[0] >> 16 | head[1] << 16, *group);
  }
};

template <>
struct Format<BlockQ5_1> {
  static constexpr Coding kCoding = {.bits = 5, .has_minimums = true};

  static void unpack(const Blocks& blocks, WeightGroup* group) {
    const Loaded<4> head(blocks);
    group->scales[0] = widen_low_halves(head[0]);
    group->minimums[0] = -widen_low_halves(head[0] >> 16);
    split_nibbles(Loaded<4>(blocks, offsetof(BlockQ5_1, nibbles)).words, *group);
    add_fifth_bits(head[1], *group);
  }
};

template <>
struct Format<BlockQ8_0> {
  static constexpr Coding kCoding = kSignedBytes;

  static void unpack(const Blocks& blocks, WeightGroup* group) {
    group->scales[0] = widen_low_halves(Loaded<4>(blocks)[0]);
    const Loaded<8> codes(blocks, offsetof(BlockQ8_0, codes));
    fill_codes(group, 0, 1, [&](int /*g*/, int k) { return codes[k] ^ kSignedBias * kEveryByte; });
  }
};

template <>
struct Format<BlockIQ4_NL> {
  static constexpr Coding kCoding = kSignedBytes;

  static void unpack(const Blocks& blocks, WeightGroup* group) {
    group->scales[0] = widen_low_halves(Loaded<4>(blocks)[0]);
    kIq4Table.translate(Loaded<4>(blocks, offsetof(BlockIQ4_NL, nibbles)).words, *group);
  }
};

template <>
struct Format<BlockMXFP4> {
  static constexpr Coding kCoding = {.bits = 5, .zero = 16};

  static void unpack(const Blocks& blocks, WeightGroup* group) {
    const Words exponent = Loaded<4>(blocks)[0] & 0xFF;
    // The two smallest scales are subnormal.
    group->scales[0] = as<Floats>(exponent < 2 ? (exponent + 1) << 21 : (exponent - 1) << 23);
    kMxfp4Table.translate(Loaded<4>(blocks, offsetof(BlockMXFP4, nibbles)).words, *group);
  }
};

template <>
struct Format<BlockQ2_K> {
  static constexpr Coding kCoding = {.bits = 2, .has_minimums = true, .parts = 2};

  static void unpack(const Blocks& blocks, WeightGroup* groups) {
    const Words factors = Loaded<4>(blocks, sizeof(BlockQ2_K) - 16)[3];
    const Floats scale = widen_low_halves(factors);
    const Floats minimum = widen_low_halves(factors >> 16);
    const Loaded<4> pairs(blocks);
    HF2Q_UNROLL
    for (int i = 0; i < 16; ++i) {
      const Words pair = pairs[i / 4] >> (i % 4 * 8);
      groups[i / 2].scales[i % 2] = scale * to_floats(pair & 15);
      groups[i / 2].minimums[i % 2] = minimum * to_floats(pair >> 4 & 15);
    }
    HF2Q_UNROLL
    for (int half = 0; half < 2; ++half) {
      const Loaded<8> crumbs(blocks, offsetof(BlockQ2_K, crumbs) + 32 * half);
      fill_codes(groups, 4 * half, 4,
                 [&](int g, int k) { return bit_field(crumbs[k], g % 4 * 2, 2); });
    }
  }
};

template <>
struct Format<BlockQ3_K> {
  static constexpr Coding kCoding = {.bits = 3, .zero = 4, .parts = 2};

  static void unpack(const Blocks& blocks, WeightGroup* groups) {
    const Floats scale = widen_low_halves(Loaded<4>(blocks, sizeof(BlockQ3_K) - 16)[3] >> 16);
    const Loaded<4> packed(blocks, offsetof(BlockQ3_K, groups) - 4);
    HF2Q_UNROLL
    for (int i = 0; i < 16; ++i) {
      const int word = i / 4;
      const Words scales =
          bit_field(packed[1 + word % 2], word / 2 * 4, 4) | bit_field(packed[3], 2 * word, 2, 4);
      groups[i / 2].scales[i % 2] = scale * (unsigned_byte(scales, i % 4) - 32.0F);
    }
    const Loaded<8> third_bits(blocks);
    HF2Q_UNROLL
    for (int half = 0; half < 2; ++half) {
      const Loaded<8> crumbs(blocks, offsetof(BlockQ3_K, crumbs) + 32 * half);
      fill_codes(groups, 4 * half, 4, [&](int g, int k) {
        return bit_field(crumbs[k], g % 4 * 2, 2) | bit_field(third_bits[k], g, 1, 2);
      });
    }
  }
};

template <>
struct Format<BlockQ4_K> {
  static constexpr Coding kCoding = {.bits = 4, .has_minimums = true};

  static void unpack(const Blocks& blocks, WeightGroup* groups) {
    unpack_scales_and_minimums(blocks, groups);
    for (int pair = 0; pair < 4; ++pair) {
      const Loaded<8> nibbles(blocks, offsetof(BlockQ4_K, nibbles) + 32 * pair);
      fill_codes(groups + 2 * pair, 0, 2,
                 [&](int g, int k) { return bit_field(nibbles[k], 4 * g, 4); });
    }
  }
};

template <>
struct Format<BlockQ5_K> {
  static constexpr Coding kCoding = {.bits = 5, .has_minimums = true};

  static void unpack(const Blocks& blocks, WeightGroup* groups) {
    unpack_scales_and_minimums(blocks, groups);
    const Loaded<8> fifth_bits(blocks, offsetof(BlockQ5_K, fifth_bits));
    HF2Q_UNROLL
    for (int pair = 0; pair < 4; ++pair) {
      const Loaded<8> nibbles(blocks, offsetof(BlockQ5_K, nibbles) + 32 * pair);
      fill_codes(groups, 2 * pair, 2, [&](int g, int k) {
        return bit_field(nibbles[k], g % 2 * 4, 4) | bit_field(fifth_bits[k], g, 1, 4);
      });
    }
  }
};

template <>
struct Format<BlockQ6_K> {
  static constexpr Coding kCoding = {.bits = 6, .zero = 32, .parts = 2};

  static void unpack(const Blocks& blocks, WeightGroup* groups) {
    const Floats scale = widen_low_halves(Loaded<4>(blocks, sizeof(BlockQ6_K) - 16)[3] >> 16);
    const Loaded<4> scales(blocks, offsetof(BlockQ6_K, group_scales));
    HF2Q_UNROLL
    for (int i = 0; i < 16; ++i) {
      groups[i / 2].scales[i % 2] = scale * signed_byte(scales[i / 4], i % 4);
    }
    for (int half = 0; half < 2; ++half) {
      const Loaded<8> crumbs(blocks, offsetof(BlockQ6_K, crumbs) + 32 * half);
      const Loaded<8> nibbles[2] = {Loaded<8>(blocks, 64 * half),
                                    Loaded<8>(blocks, 64 * half + 32)};
      fill_codes(groups + 4 * half, 0, 4, [&](int g, int k) {
        return bit_field(nibbles[g % 2][k], g / 2 * 4, 4) | bit_field(crumbs[k], 2 * g, 2, 4);
      });
    }
  }
};

template <>
struct Format<BlockIQ4_XS> {
  static constexpr Coding kCoding = kSignedBytes;

  static void unpack(const Blocks& blocks, WeightGroup* groups) {
    const Loaded<4> head(blocks);
    const Floats scale = widen_low_halves(head[0]);
    HF2Q_UNROLL
    for (int g = 0; g < 8; ++g) {
      const Words factor = (head[1] >> (4 * g) & 15) | (head[0] >> (12 + 2 * g) & 0x30);
      groups[g].scales[0] = scale * (to_floats(factor) - 32.0F);
    }
    for (int g = 0; g < 8; g += 2) {
      const Loaded<8> nibbles(blocks, offsetof(BlockIQ4_XS, nibbles) + 16 * g);
      kIq4Table.translate(nibbles.words, groups[g]);
      kIq4Table.translate(nibbles.words + 4, groups[g + 1]);
    }
  }
};

}  // namespace hf2q::cpu::HF2Q_SET
