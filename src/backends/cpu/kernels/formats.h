// How each block type unpacks. A format reads one block from each of kLanes weight rows, and calls
// use(g, group) for its groups of 32 values in order, with a row in each lane. quant/blocks.h gives
// the layouts.
#pragma once

#include "backends/cpu/kernels/unpacking.h"
#include "quant/blocks.h"

namespace hf2q::cpu::HF2Q_SET {

constexpr CodeTable kIq4Table(kIq4Values, kSignedBias);
constexpr CodeTable kMxfp4Table(kMxfp4Values, 16);

// The first 16 bytes of a Q4_K or Q5_K block.
class GroupFactors {
 public:
  HF2Q_INLINE explicit GroupFactors(const Loaded<4>& head)
      : scale_(upcast_low_halves(head[0])),
        minimum_(upcast_low_halves(head[0] >> 16)),
        scales_{bit_field(head[1], 0, 6), bit_field(head[3], 0, 4) | bit_field(head[1], 6, 2, 4)},
        minimums_{bit_field(head[2], 0, 6),
                  bit_field(head[3], 4, 4) | bit_field(head[2], 6, 2, 4)} {}

  HF2Q_INLINE Floats scale(int g) const { return scale_ * unsigned_byte(scales_[g / 4], g % 4); }
  HF2Q_INLINE Floats minimum(int g) const {
    return minimum_ * unsigned_byte(minimums_[g / 4], g % 4);
  }

 private:
  Floats scale_;
  Floats minimum_;
  Words scales_[2];
  Words minimums_[2];
};

template <typename Block>
struct Format;

template <>
struct Format<BlockQ4_0> {
  static constexpr Coding kCoding = {.bits = 4, .zero = 8};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Loaded<4> nibbles(blocks, offsetof(BlockQ4_0, nibbles));
    use(0, {split_nibbles(nibbles.words), {upcast_low_halves(Loaded<4>(blocks, 0)[0])}});
  }
};

template <>
struct Format<BlockQ4_1> {
  static constexpr Coding kCoding = {.bits = 4, .has_minimums = true};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Words factors = Loaded<4>(blocks, 0)[0];
    const Loaded<4> nibbles(blocks, offsetof(BlockQ4_1, nibbles));
    use(0, {split_nibbles(nibbles.words),
            {upcast_low_halves(factors), -upcast_low_halves(factors >> 16)}});
  }
};

template <>
struct Format<BlockQ5_0> {
  static constexpr Coding kCoding = {.bits = 5, .zero = 16};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Loaded<4> head(blocks, 0);
    const Loaded<4> nibbles(blocks, offsetof(BlockQ5_0, nibbles));
    use(0, {with_fifth_bits(split_nibbles(nibbles.words), head[0] >> 16 | head[1] << 16),
            {upcast_low_halves(head[0])}});
  }
};

template <>
struct Format<BlockQ5_1> {
  static constexpr Coding kCoding = {.bits = 5, .has_minimums = true};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Loaded<4> head(blocks, 0);
    const Loaded<4> nibbles(blocks, offsetof(BlockQ5_1, nibbles));
    use(0, {with_fifth_bits(split_nibbles(nibbles.words), head[1]),
            {upcast_low_halves(head[0]), -upcast_low_halves(head[0] >> 16)}});
  }
};

template <>
struct Format<BlockQ8_0> {
  static constexpr Coding kCoding = kSignedBytes;

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Floats scale = upcast_low_halves(Loaded<4>(blocks, 0)[0]);
    const Loaded<8> bytes(blocks, offsetof(BlockQ8_0, codes));
    use(0, {codes_from([&](int k) { return bytes[k] ^ kSignedBias * kEveryByte; }), {scale}});
  }
};

template <>
struct Format<BlockIQ4_NL> {
  static constexpr Coding kCoding = kSignedBytes;

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Loaded<4> nibbles(blocks, offsetof(BlockIQ4_NL, nibbles));
    use(0, {kIq4Table.translate(nibbles.words), {upcast_low_halves(Loaded<4>(blocks, 0)[0])}});
  }
};

template <>
struct Format<BlockMXFP4> {
  static constexpr Coding kCoding = {.bits = 5, .zero = 16};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Words exponent = Loaded<4>(blocks, 0)[0] & 0xFF;
    // The two smallest scales are subnormal.
    const auto scale = as<Floats>(exponent < 2 ? (exponent + 1) << 21 : (exponent - 1) << 23);
    const Loaded<4> nibbles(blocks, offsetof(BlockMXFP4, nibbles));
    use(0, {kMxfp4Table.translate(nibbles.words), {scale}});
  }
};

template <>
struct Format<BlockNVFP4> {
  static constexpr Coding kCoding = {.bits = 5, .zero = 16, .parts = 2};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Words scales = Loaded<4>(blocks, 0)[0];
    const auto scale = [&](int i) {
      // In an f16's place, these bits stand for a 256th of their value.
      const Words stored = scales >> (8 * i) & 0xFF;
      return upcast_low_halves(stored == 0x7F ? Words{} : (stored & 0x7F) << 7) * 128.0F;
    };
    const Loaded<8> nibbles(blocks, offsetof(BlockNVFP4, nibbles));
    HF2Q_UNROLL
    for (int g = 0; g < 2; ++g) {
      const auto index = [&](int k) {
        return bit_field(nibbles[4 * g + k / 4 * 2 + k % 2], k / 2 % 2 * 4, 4);
      };
      use(g, {kMxfp4Table.translate(codes_from(index)), {scale(2 * g), scale(2 * g + 1)}});
    }
  }
};

template <>
struct Format<BlockQ2_K> {
  static constexpr Coding kCoding = {.bits = 2, .has_minimums = true, .parts = 2};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Words factors = Loaded<4>(blocks, sizeof(BlockQ2_K) - 16)[3];
    const Floats scale = upcast_low_halves(factors);
    const Floats minimum = upcast_low_halves(factors >> 16);
    const Loaded<4> pairs(blocks, offsetof(BlockQ2_K, groups));
    Loaded<8> crumbs;
    HF2Q_UNROLL
    for (int g = 0; g < 8; ++g) {
      if (g % 4 == 0) crumbs.load(blocks, offsetof(BlockQ2_K, crumbs) + 8 * g);
      const auto nibble = [&](int i) {
        return to_floats(pairs[g / 2] >> (g % 2 * 16 + 4 * i) & 15);
      };
      use(g, {codes_from([&](int k) { return bit_field(crumbs[k], g % 4 * 2, 2); }),
              {scale * nibble(0), scale * nibble(2), minimum * nibble(1), minimum * nibble(3)}});
    }
  }
};

template <>
struct Format<BlockQ3_K> {
  static constexpr Coding kCoding = {.bits = 3, .zero = 4, .parts = 2};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Floats scale = upcast_low_halves(Loaded<4>(blocks, sizeof(BlockQ3_K) - 16)[3] >> 16);
    const Loaded<4> packed(blocks, offsetof(BlockQ3_K, groups) - 4);
    const auto half_scale = [&](int i) {
      const int word = i / 4;
      const Words four =
          bit_field(packed[1 + word % 2], word / 2 * 4, 4) | bit_field(packed[3], 2 * word, 2, 4);
      return scale * (unsigned_byte(four, i % 4) - 32.0F);
    };
    const Loaded<8> third_bits(blocks, offsetof(BlockQ3_K, third_bits));
    Loaded<8> crumbs;
    HF2Q_UNROLL
    for (int g = 0; g < 8; ++g) {
      if (g % 4 == 0) crumbs.load(blocks, offsetof(BlockQ3_K, crumbs) + 8 * g);
      const auto code = [&](int k) {
        return bit_field(crumbs[k], g % 4 * 2, 2) | bit_field(third_bits[k], g, 1, 2);
      };
      use(g, {codes_from(code), {half_scale(2 * g), half_scale(2 * g + 1)}});
    }
  }
};

template <>
struct Format<BlockQ4_K> {
  static constexpr Coding kCoding = {.bits = 4, .has_minimums = true};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const GroupFactors factors(Loaded<4>(blocks, 0));
    Loaded<8> nibbles;
    HF2Q_UNROLL
    for (int g = 0; g < 8; ++g) {
      if (g % 2 == 0) nibbles.load(blocks, offsetof(BlockQ4_K, nibbles) + 16 * g);
      const auto code = [&](int k) { return bit_field(nibbles[k], g % 2 * 4, 4); };
      use(g, {codes_from(code), {factors.scale(g), factors.minimum(g)}});
    }
  }
};

template <>
struct Format<BlockQ5_K> {
  static constexpr Coding kCoding = {.bits = 5, .has_minimums = true};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const GroupFactors factors(Loaded<4>(blocks, 0));
    const Loaded<8> fifth_bits(blocks, offsetof(BlockQ5_K, fifth_bits));
    Loaded<8> nibbles;
    HF2Q_UNROLL
    for (int g = 0; g < 8; ++g) {
      if (g % 2 == 0) nibbles.load(blocks, offsetof(BlockQ5_K, nibbles) + 16 * g);
      const auto code = [&](int k) {
        return bit_field(nibbles[k], g % 2 * 4, 4) | bit_field(fifth_bits[k], g, 1, 4);
      };
      use(g, {codes_from(code), {factors.scale(g), factors.minimum(g)}});
    }
  }
};

template <>
struct Format<BlockQ6_K> {
  static constexpr Coding kCoding = {.bits = 6, .zero = 32, .parts = 2};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Floats scale = upcast_low_halves(Loaded<4>(blocks, sizeof(BlockQ6_K) - 16)[3] >> 16);
    const Loaded<4> scales(blocks, offsetof(BlockQ6_K, group_scales));
    const auto half_scale = [&](int i) { return scale * signed_byte(scales[i / 4], i % 4); };
    Loaded<8> crumbs;
    Loaded<8> nibbles[2];
    HF2Q_UNROLL
    for (int g = 0; g < 8; ++g) {
      if (g % 4 == 0) crumbs.load(blocks, offsetof(BlockQ6_K, crumbs) + 8 * g);
      if (g % 4 < 2) nibbles[g % 2].load(blocks, g / 4 * 64 + g % 2 * 32);
      const auto code = [&](int k) {
        return bit_field(nibbles[g % 2][k], g % 4 / 2 * 4, 4) |
               bit_field(crumbs[k], g % 4 * 2, 2, 4);
      };
      use(g, {codes_from(code), {half_scale(2 * g), half_scale(2 * g + 1)}});
    }
  }
};

template <>
struct Format<BlockIQ4_XS> {
  static constexpr Coding kCoding = kSignedBytes;

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Loaded<4> head(blocks, 0);
    const Floats scale = upcast_low_halves(head[0]);
    for (int pair = 0; pair < 4; ++pair) {
      const Loaded<8> nibbles(blocks, offsetof(BlockIQ4_XS, nibbles) + 32 * pair);
      HF2Q_UNROLL
      for (int i = 0; i < 2; ++i) {
        const int g = 2 * pair + i;
        const Words factor = (head[1] >> (4 * g) & 15) | (head[0] >> (12 + 2 * g) & 0x30);
        use(g, {kIq4Table.translate(nibbles.words + 4 * i), {scale * (to_floats(factor) - 32.0F)}});
      }
    }
  }
};

}  // namespace hf2q::cpu::HF2Q_SET
