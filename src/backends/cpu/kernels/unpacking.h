// The form that every block type unpacks to, and the tools for getting there.
#pragma once

#include "backends/cpu/kernels/vector.h"

namespace hf2q::cpu::HF2Q_SET {

// Word k holds the codes of values 4k to 4k + 3.
struct Codes {
  Words words[8];
};

// All that a matmul needs to know of a format.
struct Coding {
  int bits;
  int zero = 0;
  bool has_minimums = false;
  int parts = 1;  // 2 if each half of a group has its own scale
};

// value = scale * (code - zero) - minimum.
template <Coding kCoding>
struct WeightGroup {
  static constexpr int kFactors = kCoding.parts * (kCoding.has_minimums ? 2 : 1);

  Codes codes;
  Floats factors[kFactors];  // each part's scale, then each part's minimum
};

constexpr Coding kSignedBytes = {.bits = 8, .zero = kSignedBias};

// Multiplying a byte by this repeats it through a word.
constexpr uint32_t kEveryByte = 0x01010101;

// Words from an offset in each lane's block. No load may reach outside the block.
template <int kCount>
struct Loaded {
  Loaded() = default;
  HF2Q_INLINE Loaded(const auto& blocks, size_t offset) { load(blocks, offset); }

  HF2Q_INLINE void load(const auto& blocks, size_t offset) {
    load_transposed<kCount>(blocks.at(offset), words);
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

HF2Q_INLINE Codes codes_from(auto word) {
  return {{word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)}};
}

// 16 bytes that hold values 0 to 15 in their low halves, and 16 to 31 in their high halves.
HF2Q_INLINE Codes split_nibbles(const Words* nibbles) {
  return codes_from([&](int k) { return bit_field(nibbles[k % 4], k / 4 * 4, 4); });
}

// Moves bit i of the lowest nibble to bit `to` of byte i, and clears the rest.
HF2Q_INLINE Words spread_bits(Words bits, int to) {
  return (bits & 15) * (0x00204081U << to) & kEveryByte << to;
}

HF2Q_INLINE Codes with_fifth_bits(const Codes& codes, Words bits) {
  return codes_from([&](int k) { return codes.words[k] | spread_bits(bits >> (4 * k), 4); });
}

// For formats whose nibbles name one of 16 values.
class CodeTable {
 public:
  constexpr CodeTable(const int8_t (&values)[16], int zero) : codes_() {
    for (int i = 0; i < 16; ++i) codes_[i] = static_cast<uint8_t>(values[i] + zero);
  }

  HF2Q_INLINE Codes translate(const Codes& indices) const {
    return codes_from([&](int k) { return look_up(codes_, indices.words[k]); });
  }

  HF2Q_INLINE Codes translate(const Words* nibbles) const {
    return translate(split_nibbles(nibbles));
  }

 private:
  uint8_t codes_[16];
};

}  // namespace hf2q::cpu::HF2Q_SET
