// The vector layer for any processor, in the compiler's own vector arithmetic. Its comments define
// what every layer supplies.
#pragma once

#include "backends/cpu/vectors/types.h"
#include "quant/half.h"

namespace hf2q::cpu::HF2Q_SET {

// The most that fits in registers: vectors of weight rows by tokens, for bytes and for floats.
constexpr int kByteTileVectors = 1;
constexpr int kByteTileTokens = 2;
constexpr int kFloatTileVectors = 4;
constexpr int kFloatTileTokens = 2;

// What `add_dot_products` wants added to codes that use all eight bits.
constexpr int kSignedBias = 0;

// Makes the compiler finish computing a vector here, rather than put it off or regroup it.
HF2Q_INLINE auto settled(auto vector) { return vector; }

// a * b + c, fused where the processor can.
HF2Q_INLINE Floats multiply_add(Floats a, Floats b, Floats c) { return a * b + c; }

// Lane r of words[i] becomes the i-th 32-bit word from the address rows[r]. kCount is 4 or 8.
template <int kCount>
HF2Q_INLINE void load_transposed(const auto& rows, Words* words) {
  HF2Q_UNROLL
  for (int i = 0; i < kCount; ++i) {
    const auto word = [&](int lane) { return read<uint32_t>(rows[lane] + 4 * i); };
    words[i] = Words{word(0), word(1), word(2), word(3)};
  }
}

// The F16 value in the low half of each lane.
inline Floats upcast_low_halves(Words words) {
  Floats values{};
  for (int i = 0; i < kLanes; ++i) values[i] = f16_to_float(static_cast<uint16_t>(words[i]));
  return values;
}

inline Floats load_halves(const void* from) {
  using Halves [[gnu::vector_size(2 * kLanes)]] = uint16_t;
  return upcast_low_halves(__builtin_convertvector(read<Halves>(from), Words));
}

inline void store_halves(void* to, Floats values) {
  for (int i = 0; i < kLanes; ++i) write(static_cast<uint16_t*>(to) + i, float_to_f16(values[i]));
}

// Each value must fit a signed byte.
HF2Q_INLINE void store_bytes(int8_t* to, Ints values) {
  for (int i = 0; i < kLanes; ++i) to[i] = static_cast<int8_t>(values[i]);
}

// Upcasts signed bytes.
HF2Q_INLINE Ints load_bytes(const void* from) {
  const auto* bytes = static_cast<const int8_t*>(from);
  return Ints{bytes[0], bytes[1], bytes[2], bytes[3]};
}

// Replaces each byte, which is below 16, by that entry of the table.
inline Words look_up(const uint8_t (&table)[16], Words nibbles) {
  using Bytes [[gnu::vector_size(4 * kLanes)]] = uint8_t;
  auto bytes = as<Bytes>(nibbles);
  for (int i = 0; i < 4 * kLanes; ++i) bytes[i] = table[bytes[i]];
  return as<Words>(bytes);
}

// Replaces each 16-bit half, which is below kSize, by that entry of the table. kSize is a power of
// two from 64 up, and the two bytes after the table must be readable.
template <int kSize>
inline Words look_up_halves(const uint16_t* table, Words halves) {
  for (int i = 0; i < kLanes; ++i) {
    halves[i] = table[halves[i] & 0xFFFF] | uint32_t{table[halves[i] >> 16]} << 16;
  }
  return halves;
}

// Puts a group's codes in the order in which `add_dot_products` wants them.
HF2Q_INLINE void arrange_codes(Words (&/*codes*/)[8]) {}

// Adds to lane r of sums[t][v] the dot product of 4 * kWords of token t's bytes, which are within
// -127 and 127, and the codes in lane r of codes[v][0] to codes[v][kWords - 1]. Codes are unsigned
// and kBits wide; at 8 bits they are signed values plus kSignedBias.
template <int kBits, int kWords, int kTokens, int kVectors>
HF2Q_INLINE void add_dot_products(Ints (&sums)[kTokens][kVectors], const Words* const* codes,
                                  const int8_t* const* bytes) {
  static_assert(kVectors == 1);
  using Shorts [[gnu::vector_size(4 * kLanes)]] = int16_t;
  const auto even = [](Words pairs) { return as<Shorts>(pairs << 8) >> 8; };
  const auto odd = [](Words pairs) { return as<Shorts>(pairs) >> 8; };
  for (int k = 0; k < kWords; ++k) {
    HF2Q_UNROLL
    for (int t = 0; t < kTokens; ++t) {
      const Words x = Words{} + read<uint32_t>(bytes[t] + 4 * k);
      const auto pairs = as<Words>(even(codes[0][k]) * even(x) + odd(codes[0][k]) * odd(x));
      sums[t][0] += (as<Ints>(pairs << 16) >> 16) + (as<Ints>(pairs) >> 16);
    }
  }
}

}  // namespace hf2q::cpu::HF2Q_SET
