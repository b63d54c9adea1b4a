// The vector layer for AVX2 with FMA and F16C, and perhaps AVX-VNNI. portable.h says what each part
// does.
#pragma once

#include <immintrin.h>

#include "backends/cpu/vectors/types.h"

namespace hf2q::cpu::HF2Q_SET {

constexpr int kByteTileVectors = 2;
constexpr int kByteTileTokens = 4;
constexpr int kFloatTileVectors = 4;
constexpr int kFloatTileTokens = 3;

HF2Q_INLINE auto settled(auto vector) {
  asm volatile("" : "+x"(vector));
  return vector;
}

HF2Q_INLINE Floats multiply_add(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }

template <int kCount>
HF2Q_INLINE void load_transposed(const auto& rows, Words* words) {
  HF2Q_UNROLL
  for (int i = 0; i < kCount; i += 4) {
    const auto pair = [&](int row) {
      return _mm256_set_m128i(read<__m128i>(rows[row + 4] + 4 * i),
                              read<__m128i>(rows[row] + 4 * i));
    };
    const __m256i in[4] = {pair(0), pair(1), pair(2), pair(3)};
    const __m256i low01 = _mm256_unpacklo_epi32(in[0], in[1]);
    const __m256i high01 = _mm256_unpackhi_epi32(in[0], in[1]);
    const __m256i low23 = _mm256_unpacklo_epi32(in[2], in[3]);
    const __m256i high23 = _mm256_unpackhi_epi32(in[2], in[3]);
    words[i] = as<Words>(_mm256_unpacklo_epi64(low01, low23));
    words[i + 1] = as<Words>(_mm256_unpackhi_epi64(low01, low23));
    words[i + 2] = as<Words>(_mm256_unpacklo_epi64(high01, high23));
    words[i + 3] = as<Words>(_mm256_unpackhi_epi64(high01, high23));
  }
}

HF2Q_INLINE __m128i low_lanes(Ints values) { return _mm256_castsi256_si128(as<__m256i>(values)); }

HF2Q_INLINE __m128i high_lanes(Ints values) {
  return _mm256_extracti128_si256(as<__m256i>(values), 1);
}

HF2Q_INLINE Floats upcast_low_halves(Words words) {
  const auto halves = as<Ints>(words & 0xFFFF);
  return _mm256_cvtph_ps(_mm_packus_epi32(low_lanes(halves), high_lanes(halves)));
}

HF2Q_INLINE Floats load_halves(const void* from) { return _mm256_cvtph_ps(read<__m128i>(from)); }

HF2Q_INLINE void store_halves(void* to, Floats values) {
  write(to, _mm256_cvtps_ph(values, _MM_FROUND_TO_NEAREST_INT));
}

HF2Q_INLINE Ints load_bytes(const void* from) {
  return as<Ints>(_mm256_cvtepi8_epi32(_mm_cvtsi64_si128(read<int64_t>(from))));
}

HF2Q_INLINE void store_bytes(int8_t* to, Ints values) {
  const __m128i shorts = _mm_packs_epi32(low_lanes(values), high_lanes(values));
  write(to, _mm_cvtsi128_si64(_mm_packs_epi16(shorts, shorts)));
}

HF2Q_INLINE Words look_up(const uint8_t (&table)[16], Words nibbles) {
  return as<Words>(
      _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(read<__m128i>(table)), as<__m256i>(nibbles)));
}

template <int kSize>
HF2Q_INLINE Words look_up_halves(const uint16_t* table, Words halves) {
  const auto gather = [&](Words indices) {
    return as<Words>(
        _mm256_i32gather_epi32(reinterpret_cast<const int*>(table), as<__m256i>(indices), 2));
  };
  return (gather(halves & 0xFFFF) & 0xFFFF) | gather(halves >> 16) << 16;
}

HF2Q_INLINE void arrange_codes(Words (&/*codes*/)[8]) {}

#ifdef __AVXVNNI__

// VNNI multiplies unsigned bytes by signed ones.
constexpr int kSignedBias = 128;

template <int kBits, int kWords, int kTokens, int kVectors>
HF2Q_INLINE void add_dot_products(Ints (&sums)[kTokens][kVectors], const Words* const* codes,
                                  const int8_t* const* bytes) {
  HF2Q_UNROLL
  for (int k = 0; k < kWords; ++k) {
    HF2Q_UNROLL
    for (int t = 0; t < kTokens; ++t) {
      const __m256i x = _mm256_set1_epi32(read<int32_t>(bytes[t] + 4 * k));
      HF2Q_UNROLL
      for (int v = 0; v < kVectors; ++v) {
        sums[t][v] = settled(as<Ints>(
            _mm256_dpbusd_avx_epi32(as<__m256i>(sums[t][v]), as<__m256i>(codes[v][k]), x)));
      }
    }
  }
}

#else

constexpr int kSignedBias = 0;

// Sums of two products each, in 16 bits. The instruction wants one side unsigned and saturates
// silently, so signed codes hand their sign to the activation.
template <int kBits>
HF2Q_INLINE __m256i multiply_pairs(__m256i codes, __m256i x) {
  if constexpr (kBits < 8) return _mm256_maddubs_epi16(codes, x);
  return _mm256_maddubs_epi16(_mm256_abs_epi8(codes), _mm256_sign_epi8(x, codes));
}

template <int kBits, int kWords, int kTokens, int kVectors>
HF2Q_INLINE void add_dot_products(Ints (&sums)[kTokens][kVectors], const Words* const* codes,
                                  const int8_t* const* bytes) {
  // How many such sums can be added up before they must be upcast.
  constexpr int kSafeRun = kBits == 8 ? 1 : 1 << (7 - kBits);
  constexpr int kRun = kSafeRun < kWords ? kSafeRun : kWords;
  // The order of work keeps few codes in registers at once, and `settled` stops the compiler from
  // regrouping the additions, which would spill.
  constexpr int kStep = kRun == 2 ? 2 : 1;
  __m256i shorts[kTokens][kVectors] = {};
  HF2Q_UNROLL
  for (int first = 0; first < kWords; first += kStep) {
    HF2Q_UNROLL
    for (int i = 0; i < kTokens * kStep * kVectors; ++i) {
      const int t = i / kVectors / kStep;
      const int k = first + i / kVectors % kStep;
      const int v = i % kVectors;
      const __m256i x = _mm256_set1_epi32(read<int32_t>(bytes[t] + 4 * k));
      const __m256i pairs = multiply_pairs<kBits>(as<__m256i>(codes[v][k]), x);
      shorts[t][v] = settled(k % kRun == 0 ? pairs : _mm256_add_epi16(shorts[t][v], pairs));
      if (k % kRun < kRun - 1) continue;
      sums[t][v] =
          settled(sums[t][v] + as<Ints>(_mm256_madd_epi16(shorts[t][v], _mm256_set1_epi16(1))));
    }
  }
}

#endif

}  // namespace hf2q::cpu::HF2Q_SET
