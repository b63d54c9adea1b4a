// How the IQ2 and IQ3 types unpack, in the manner of formats.h. quant/codebook_blocks.h gives the
// layouts. The loops over groups stay rolled: a group is a lot of code.
#pragma once

#include "backends/cpu/kernels/formats.h"
#include "quant/codebook_blocks.h"

namespace hf2q::cpu::HF2Q_SET {

// A whole block from each lane's row.
template <typename Block>
class LoadedBlock {
 public:
  HF2Q_INLINE explicit LoadedBlock(const auto& blocks)
      : unit_(upcast_low_halves(Loaded<4>(blocks, 0)[0]) * Block::kUnit) {
    for (int i = 0; i < kWords; i += 4) {
      const int first = min(i, kWords - 4);
      load_transposed<4>(blocks.at(kScaleBytes + 4 * first), words_ + first);
    }
  }

  // The word that holds a byte, shifted to have that byte lowest.
  HF2Q_INLINE Words from(size_t offset) const {
    return words_[(offset - kScaleBytes) / 4] >> static_cast<int>((offset - kScaleBytes) % 4 * 8);
  }

  // For the group scale in the lowest four bits.
  HF2Q_INLINE Floats step(Words group_scale) const {
    return unit_ * to_floats((group_scale & 15) * 2 + 1);
  }

 private:
  static constexpr int kScaleBytes = 2;
  static constexpr int kWords = (sizeof(Block) - kScaleBytes) / 4;

  Floats unit_;
  Words words_[kWords];
};

// The code for a digit, and from 8 on for the same with a minus sign.
template <typename Block, int kZero>
struct SignedLevels {
  constexpr SignedLevels() {
    for (int i = 0; i < 8; ++i) {
      codes[i] = static_cast<uint8_t>(kZero + Block::kCodebook.levels[i]);
      codes[i + 8] = static_cast<uint8_t>(kZero - Block::kCodebook.levels[i]);
    }
  }

  uint8_t codes[16] = {};
};

constexpr uint32_t kBothHalves = 0x00010001;

// A group's points come two to a word: indices(i) has point i % 2 + i / 2 * 4 in its low half, and
// the second after that in its high half.
template <typename Block>
HF2Q_INLINE Codes codebook_digits(auto indices) {
  constexpr const auto& kCodebook = Block::kCodebook;
  constexpr int kPointWords = kCodebook.kPointValues / 4;
  Words points[4 / kPointWords];
  HF2Q_UNROLL
  for (int i = 0; i < 4 / kPointWords; ++i) {
    points[i] = look_up_halves<kCodebook.kPoints>(kCodebook.points, indices(i));
  }
  return codes_from([&](int k) {
    const int p = k / kPointWords;
    const Words both = points[p % 2 + p / 4 * 2];
    const Words point = p % 4 < 2 ? both & 0xFFFF : both >> 16;
    return bit_field(point | point << 12, k % kPointWords * 2, kCodebook.kDigitBits);
  });
}

// Bit i of `signs` negates value i.
template <typename Block, Coding kCoding>
HF2Q_INLINE Codes codebook_codes(auto indices, Words signs) {
  static constexpr SignedLevels<Block, kCoding.zero> kLevels;
  const Codes digits = codebook_digits<Block>(indices);
  return codes_from([&](int k) {
    return look_up(kLevels.codes, digits.words[k] | spread_bits(signs >> (4 * k), 3));
  });
}

// Bytes i and i + 2, each in a half.
HF2Q_INLINE Words alternate_bytes(Words bytes, int i) {
  return bytes >> (8 * i) & 255 * kBothHalves;
}

// Two fields, from bit `first` and from `distance` later, as the bits above such bytes.
HF2Q_INLINE Words high_fields(Words fields, int first, int distance, int bits) {
  const uint32_t mask = (1U << bits) - 1;
  return (fields >> first & mask) << 8 | (fields >> (first + distance) & mask) << 24;
}

// Takes seven signs in each byte.
HF2Q_INLINE Words with_eighth_signs(Words sevens) {
  Words parity = sevens ^ sevens << 4;
  parity ^= parity << 2;
  return sevens | ((parity ^ parity << 1) & 0x80 * kEveryByte);
}

// The signs of a SignsAndScale.
HF2Q_INLINE Words unpacked_signs(Words word) {
  return with_eighth_signs((word & 0x7F) | (word << 1 & 0x7F00) | (word << 2 & 0x7F0000) |
                           (word << 3 & 0x7F000000));
}

constexpr Coding kCodebookHalves = {.bits = 7, .zero = 64, .parts = 2};

template <>
struct Format<BlockIQ2_XXS> {
  using Block = BlockIQ2_XXS;
  static constexpr Coding kCoding = kSignedBytes;

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const LoadedBlock<Block> block(blocks);
    for (int g = 0; g < 8; ++g) {
      const size_t at = offsetof(Block, groups) + 8 * g;
      const auto indices = [&](int i) { return alternate_bytes(block.from(at), i); };
      const Words rest = block.from(at + 4);
      use(g, {codebook_codes<Block, kCoding>(indices, unpacked_signs(rest)),
              {block.step(rest >> 28)}});
    }
  }
};

template <>
struct Format<BlockIQ2_XS> {
  using Block = BlockIQ2_XS;
  static constexpr Coding kCoding = kCodebookHalves;

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const LoadedBlock<Block> block(blocks);
    for (int g = 0; g < 8; ++g) {
      const Words first = block.from(offsetof(Block, runs) + 8 * g);
      const Words last = block.from(offsetof(Block, runs) + 8 * g + 4);
      const Words runs[2] = {(first & 0xFFFF) | last << 16, first >> 16 | (last & 0xFFFF0000)};
      const auto indices = [&](int i) { return runs[i] & 511 * kBothHalves; };
      const Words sevens =
          (runs[0] >> 9 & 0x7F * kBothHalves) | (runs[1] >> 1 & 0x7F00 * kBothHalves);
      const Words scales = block.from(offsetof(Block, group_scales) + g);
      use(g, {codebook_codes<Block, kCoding>(indices, with_eighth_signs(sevens)),
              {block.step(scales), block.step(scales >> 4)}});
    }
  }
};

template <>
struct Format<BlockIQ2_S> {
  using Block = BlockIQ2_S;
  static constexpr Coding kCoding = kCodebookHalves;

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const LoadedBlock<Block> block(blocks);
    for (int g = 0; g < 8; ++g) {
      const auto indices = [&](int i) {
        return alternate_bytes(block.from(offsetof(Block, points) + 4 * g), i) |
               high_fields(block.from(offsetof(Block, points_high) + g), 2 * i, 4, 2);
      };
      const Words scales = block.from(offsetof(Block, group_scales) + g);
      use(g, {codebook_codes<Block, kCoding>(indices, block.from(offsetof(Block, signs) + 4 * g)),
              {block.step(scales), block.step(scales >> 4)}});
    }
  }
};

template <>
struct Format<BlockIQ3_XXS> {
  using Block = BlockIQ3_XXS;
  static constexpr Coding kCoding = kSignedBytes;

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const LoadedBlock<Block> block(blocks);
    for (int g = 0; g < 8; ++g) {
      const auto indices = [&](int i) {
        return alternate_bytes(block.from(offsetof(Block, points) + 8 * g + i / 2 * 4), i % 2);
      };
      const Words rest = block.from(offsetof(Block, groups) + 4 * g);
      use(g, {codebook_codes<Block, kCoding>(indices, unpacked_signs(rest)),
              {block.step(rest >> 28)}});
    }
  }
};

template <>
struct Format<BlockIQ3_S> {
  using Block = BlockIQ3_S;
  static constexpr Coding kCoding = {.bits = 5, .zero = 16};

  HF2Q_INLINE static void unpack(const auto& blocks, auto use) {
    const LoadedBlock<Block> block(blocks);
    for (int g = 0; g < 8; ++g) {
      const auto indices = [&](int i) {
        return alternate_bytes(block.from(offsetof(Block, points) + 8 * g + i / 2 * 4), i % 2) |
               high_fields(block.from(offsetof(Block, points_high) + g), i % 2 + i / 2 * 4, 2, 1);
      };
      use(g, {codebook_codes<Block, kCoding>(indices, block.from(offsetof(Block, signs) + 4 * g)),
              {block.step(block.from(offsetof(Block, group_scales)) >> (4 * g))}});
    }
  }
};

}  // namespace hf2q::cpu::HF2Q_SET
