// How the types of quant/ternary_blocks.h unpack, in the manner of formats.h.
#pragma once

#include "backends/cpu/kernels/codebook_formats.h"
#include "quant/ternary_blocks.h"

namespace hf2q::cpu::HF2Q_SET {

constexpr Coding kTernary = {.bits = 2, .zero = 1};

template <>
struct Format<BlockQ1_0> {
  static constexpr Coding kCoding = kTernary;

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Floats scale = upcast_low_halves(Loaded<4>(blocks, 0)[0]);
    const Loaded<4> bits(blocks, offsetof(BlockQ1_0, bits));
    HF2Q_UNROLL
    for (int g = 0; g < 4; ++g) {
      use(g, {codes_from([&](int k) { return spread_bits(bits[g] >> (4 * k), 1); }), {scale}});
    }
  }
};

template <>
struct Format<BlockQ2_0> {
  static constexpr Coding kCoding = kTernary;

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Floats scale = upcast_low_halves(Loaded<4>(blocks, 0)[0]);
    const Loaded<4> crumbs(blocks, offsetof(BlockQ2_0, crumbs));
    HF2Q_UNROLL
    for (int g = 0; g < 2; ++g) {
      const auto code = [&](int k) {
        Words four = crumbs[2 * g + k / 4] >> (k % 4 * 8) & 0xFF;
        four |= four << 12;
        return (four | four << 6) & 3 * kEveryByte;
      };
      use(g, {codes_from(code), {scale}});
    }
  }
};

template <>
struct Format<BlockTQ2_0> {
  static constexpr Coding kCoding = kTernary;

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Floats scale = upcast_low_halves(Loaded<4>(blocks, sizeof(BlockTQ2_0) - 16)[3] >> 16);
    Loaded<8> crumbs;
    HF2Q_UNROLL
    for (int g = 0; g < 8; ++g) {
      if (g % 4 == 0) crumbs.load(blocks, offsetof(BlockTQ2_0, crumbs) + 8 * g);
      use(g, {codes_from([&](int k) { return bit_field(crumbs[k], g % 4 * 2, 2); }), {scale}});
    }
  }
};

// Takes the leading digit in base 3 off each byte, which is a fraction of 256.
HF2Q_INLINE Words next_digits(Words& fractions) {
  const Words even = alternate_bytes(fractions, 0) * 3;
  const Words odd = alternate_bytes(fractions, 1) * 3;
  fractions = alternate_bytes(even, 0) | alternate_bytes(odd, 0) << 8;
  return alternate_bytes(even, 1) | (odd & 0xFF00 * kBothHalves);
}

template <>
struct Format<BlockTQ1_0> {
  static constexpr Coding kCoding = kTernary;

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Loaded<4> end(blocks, sizeof(BlockTQ1_0) - 16);
    const Floats scale = upcast_low_halves(end[3] >> 16);
    Loaded<8> first(blocks, offsetof(BlockTQ1_0, first));
    for (int g = 0; g < 5; ++g) {
      use(g, {codes_from([&](int k) { return next_digits(first.words[k]); }), {scale}});
    }
    Loaded<4> second(blocks, offsetof(BlockTQ1_0, second));
    Words last = end[2] >> 16 | end[3] << 16;
    HF2Q_UNROLL
    for (int g = 5; g < 8; ++g) {
      const auto code = [&](int k) {
        return next_digits(g == 7 && k >= 4 ? last : second.words[k % 4]);
      };
      use(g, {codes_from(code), {scale}});
    }
  }
};

// In eighths, a value is 8 * digit - 9 if its run shifts down, and 2 more if it shifts up.
// shifts(r) has the shift of run r in its lowest bit.
template <typename Block>
HF2Q_INLINE Codes iq1_codes(auto indices, auto shifts) {
  const Codes digits = codebook_digits<Block>(indices);
  return codes_from(
      [&](int k) { return digits.words[k] << 3 | (((shifts(k / 2) & 1) - 1) & 2 * kEveryByte); });
}

template <>
struct Format<BlockIQ1_S> {
  using Block = BlockIQ1_S;
  static constexpr Coding kCoding = {.bits = 5, .zero = 9};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const LoadedBlock<Block> block(blocks);
    for (int g = 0; g < 8; ++g) {
      const Words group = block.from(offsetof(Block, groups) + 2 * g);
      const auto indices = [&](int i) {
        return alternate_bytes(block.from(offsetof(Block, points) + 4 * g), i) |
               high_fields(group, 3 * i, 6, 3);
      };
      use(g, {iq1_codes<Block>(indices, [&](int /*run*/) { return group >> 15; }),
              {block.step(group >> 12 & 7)}});
    }
  }
};

template <>
struct Format<BlockIQ1_M> {
  using Block = BlockIQ1_M;
  static constexpr Coding kCoding = {.bits = 5, .zero = 9, .parts = 2};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const Loaded<8> points(blocks, offsetof(Block, points));
    const Loaded<4> all_runs(blocks, offsetof(Block, runs));
    const Loaded<4> end(blocks, sizeof(Block) - 16);
    const Floats unit = upcast_low_halves((end[2] >> 12 & 0xF) | (end[2] >> 24 & 0xF0) |
                                          (end[3] >> 4 & 0xF00) | (end[3] >> 16 & 0xF000)) *
                        Block::kUnit;
    const auto step = [&](Words group_scale) {
      return unit * to_floats((group_scale & 7) * 2 + 1);
    };
    for (int g = 0; g < 8; ++g) {
      const Words runs = all_runs[g / 2] >> (g % 2 * 16);
      const auto indices = [&](int i) {
        return alternate_bytes(points[g], i) | high_fields(runs, 4 * i, 8, 3);
      };
      const Words scales = end[2 + g / 4] >> (g / 2 % 2 * 16 + g % 2 * 6);
      use(g, {iq1_codes<Block>(indices, [&](int run) { return runs >> (4 * run + 3); }),
              {step(scales), step(scales >> 3)}});
    }
  }
};

}  // namespace hf2q::cpu::HF2Q_SET
