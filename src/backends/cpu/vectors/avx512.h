// The vector layer for AVX-512 with VNNI. portable.h says what each part does.
#pragma once

#include <immintrin.h>

#include "backends/cpu/vectors/types.h"

namespace hf2q::cpu::HF2Q_SET {

constexpr int kByteTileVectors = 2;
constexpr int kByteTileTokens = 6;
constexpr int kFloatTileVectors = 2;
constexpr int kFloatTileTokens = 8;

// VNNI multiplies unsigned bytes by signed ones.
constexpr int kSignedBias = 128;

HF2Q_INLINE auto settled(auto vector) {
  asm volatile("" : "+v"(vector));
  return vector;
}

HF2Q_INLINE Floats multiply_add(Floats a, Floats b, Floats c) { return _mm512_fmadd_ps(a, b, c); }

// Transposes 4 x 4 words within each 128-bit quarter.
HF2Q_INLINE void transpose_quarters(const __m512i* in, Words* out) {
  const __m512i low01 = _mm512_unpacklo_epi32(in[0], in[1]);
  const __m512i high01 = _mm512_unpackhi_epi32(in[0], in[1]);
  const __m512i low23 = _mm512_unpacklo_epi32(in[2], in[3]);
  const __m512i high23 = _mm512_unpackhi_epi32(in[2], in[3]);
  out[0] = as<Words>(_mm512_unpacklo_epi64(low01, low23));
  out[1] = as<Words>(_mm512_unpackhi_epi64(low01, low23));
  out[2] = as<Words>(_mm512_unpacklo_epi64(high01, high23));
  out[3] = as<Words>(_mm512_unpackhi_epi64(high01, high23));
}

template <int kCount>
HF2Q_INLINE void load_transposed(const auto& rows, Words* words) {
  // Quarter q of gathered[i] holds 16 bytes of row 4q + i; the next 16 are in gathered[4 + i].
  __m512i gathered[kCount];
  HF2Q_UNROLL
  for (int i = 0; i < 4; ++i) {
    if constexpr (kCount == 4) {
      const auto piece = [&](int q) { return read<__m128i>(rows[4 * q + i]); };
      const __m512i two = _mm512_inserti32x4(_mm512_castsi128_si512(piece(0)), piece(1), 1);
      gathered[i] = _mm512_inserti32x4(_mm512_inserti32x4(two, piece(2), 2), piece(3), 3);
    } else {
      const auto piece = [&](int q) { return read<__m256i>(rows[4 * q + i]); };
      const __m512i low = _mm512_inserti64x4(_mm512_castsi256_si512(piece(0)), piece(1), 1);
      const __m512i high = _mm512_inserti64x4(_mm512_castsi256_si512(piece(2)), piece(3), 1);
      gathered[i] = _mm512_shuffle_i32x4(low, high, _MM_SHUFFLE(2, 0, 2, 0));
      gathered[4 + i] = _mm512_shuffle_i32x4(low, high, _MM_SHUFFLE(3, 1, 3, 1));
    }
  }
  HF2Q_UNROLL
  for (int i = 0; i < kCount; i += 4) transpose_quarters(gathered + i, words + i);
}

HF2Q_INLINE Floats upcast_low_halves(Words words) {
  return _mm512_cvtph_ps(_mm512_cvtepi32_epi16(as<__m512i>(words)));
}

HF2Q_INLINE Floats load_halves(const void* from) { return _mm512_cvtph_ps(read<__m256i>(from)); }

HF2Q_INLINE void store_halves(void* to, Floats values) {
  write(to, _mm512_cvtps_ph(values, _MM_FROUND_TO_NEAREST_INT));
}

HF2Q_INLINE Ints load_bytes(const void* from) {
  return as<Ints>(_mm512_cvtepi8_epi32(read<__m128i>(from)));
}

HF2Q_INLINE void store_bytes(int8_t* to, Ints values) {
  write(to, _mm512_cvtepi32_epi8(as<__m512i>(values)));
}

HF2Q_INLINE Words look_up(const uint8_t (&table)[16], Words nibbles) {
  return as<Words>(
      _mm512_shuffle_epi8(_mm512_broadcast_i32x4(read<__m128i>(table)), as<__m512i>(nibbles)));
}

// Permutes and blends the whole table, which is quicker than gathering from it.
template <int kSize>
HF2Q_INLINE Words look_up_halves(const uint16_t* table, Words halves) {
  const auto indices = as<__m512i>(halves);
  if constexpr (kSize == 64) {
    return as<Words>(
        _mm512_permutex2var_epi16(read<__m512i>(table), indices, read<__m512i>(table + 32)));
  } else {
    return as<Words>(
        _mm512_mask_blend_epi16(_mm512_test_epi16_mask(indices, _mm512_set1_epi16(kSize / 2)),
                                as<__m512i>(look_up_halves<kSize / 2>(table, halves)),
                                as<__m512i>(look_up_halves<kSize / 2>(table + kSize / 2, halves))));
  }
}

HF2Q_INLINE void arrange_codes(Words (&/*codes*/)[8]) {}

template <int kBits, int kWords, int kTokens, int kVectors>
HF2Q_INLINE void add_dot_products(Ints (&sums)[kTokens][kVectors], const Words* const* codes,
                                  const int8_t* const* bytes) {
  HF2Q_UNROLL
  for (int k = 0; k < kWords; ++k) {
    HF2Q_UNROLL
    for (int t = 0; t < kTokens; ++t) {
      const __m512i x = _mm512_set1_epi32(read<int32_t>(bytes[t] + 4 * k));
      HF2Q_UNROLL
      for (int v = 0; v < kVectors; ++v) {
        sums[t][v] =
            as<Ints>(_mm512_dpbusd_epi32(as<__m512i>(sums[t][v]), as<__m512i>(codes[v][k]), x));
      }
    }
  }
}

}  // namespace hf2q::cpu::HF2Q_SET
