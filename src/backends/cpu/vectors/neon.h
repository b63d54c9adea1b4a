// The vector layer for Arm NEON with the dot-product extension, and with the 8-bit matrix extension
// when the build enables it. portable.h says what each part does.
#pragma once

#include <arm_neon.h>

#include "backends/cpu/vectors/types.h"

namespace hf2q::cpu::HF2Q_SET {

constexpr int kByteTileVectors = 2;
constexpr int kByteTileTokens = 4;
constexpr int kFloatTileVectors = 4;
constexpr int kFloatTileTokens = 5;

constexpr int kSignedBias = 0;

HF2Q_INLINE auto settled(auto vector) {
  asm volatile("" : "+w"(vector));
  return vector;
}

HF2Q_INLINE Floats multiply_add(Floats a, Floats b, Floats c) {
  return as<Floats>(vfmaq_f32(as<float32x4_t>(c), as<float32x4_t>(a), as<float32x4_t>(b)));
}

// Lanes 0, 4, 1, 5 and 2, 6, 3, 7 of the two vectors joined.
HF2Q_INLINE Words zip_low(Words a, Words b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); }
HF2Q_INLINE Words zip_high(Words a, Words b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); }

template <typename Vector>
HF2Q_INLINE Vector join_low(Vector a, Vector b) {
  return __builtin_shufflevector(a, b, 0, 1, 4, 5);
}

template <typename Vector>
HF2Q_INLINE Vector join_high(Vector a, Vector b) {
  return __builtin_shufflevector(a, b, 2, 3, 6, 7);
}

template <int kCount>
HF2Q_INLINE void load_transposed(const auto& rows, Words* words) {
  HF2Q_UNROLL
  for (int i = 0; i < kCount; i += 4) {
    const auto piece = [&](int row) { return read<Words>(rows[row] + 4 * i); };
    const Words in[4] = {piece(0), piece(1), piece(2), piece(3)};
    words[i] = join_low(zip_low(in[0], in[1]), zip_low(in[2], in[3]));
    words[i + 1] = join_high(zip_low(in[0], in[1]), zip_low(in[2], in[3]));
    words[i + 2] = join_low(zip_high(in[0], in[1]), zip_high(in[2], in[3]));
    words[i + 3] = join_high(zip_high(in[0], in[1]), zip_high(in[2], in[3]));
  }
}

HF2Q_INLINE Floats upcast_low_halves(Words words) {
  return as<Floats>(vcvt_f32_f16(vreinterpret_f16_u16(vmovn_u32(as<uint32x4_t>(words)))));
}

HF2Q_INLINE Floats load_halves(const void* from) {
  return as<Floats>(vcvt_f32_f16(vreinterpret_f16_u16(read<uint16x4_t>(from))));
}

HF2Q_INLINE void store_halves(void* to, Floats values) {
  write(to, vreinterpret_u16_f16(vcvt_f16_f32(as<float32x4_t>(values))));
}

HF2Q_INLINE Ints load_bytes(const void* from) {
  return as<Ints>(vmovl_s16(vget_low_s16(vmovl_s8(vcreate_s8(read<uint32_t>(from))))));
}

HF2Q_INLINE void store_bytes(int8_t* to, Ints values) {
  const int16x4_t shorts = vmovn_s32(as<int32x4_t>(values));
  write(to, vget_lane_s32(vreinterpret_s32_s8(vmovn_s16(vcombine_s16(shorts, shorts))), 0));
}

HF2Q_INLINE Words look_up(const uint8_t (&table)[16], Words nibbles) {
  return as<Words>(vqtbl1q_u8(vld1q_u8(table), as<uint8x16_t>(nibbles)));
}

template <int kSize>
HF2Q_INLINE Words look_up_halves(const uint16_t* table, Words halves) {
  auto entries = as<uint16x8_t>(halves);
  const auto indices = as<uint64x2_t>(halves);
  HF2Q_UNROLL
  for (int i = 0; i < 8; ++i) entries[i] = table[indices[i / 4] >> i % 4 * 16 & 0xFFFF];
  return as<Words>(entries);
}

#if defined(__ARM_FEATURE_MATMUL_INT8)

// The matrix instruction takes eight bytes of each of two rows. Even words hold lanes 0 and 1, and
// odd words lanes 2 and 3.
HF2Q_INLINE void arrange_codes(Words (&codes)[8]) {
  HF2Q_UNROLL
  for (int k = 0; k < 8; k += 2) {
    const Words low = zip_low(codes[k], codes[k + 1]);
    codes[k + 1] = zip_high(codes[k], codes[k + 1]);
    codes[k] = low;
  }
}

template <int kBits, int kWords, int kTokens, int kVectors>
HF2Q_INLINE void add_dot_products(Ints (&sums)[kTokens][kVectors], const Words* const* codes,
                                  const int8_t* const* bytes) {
  HF2Q_UNROLL
  for (int t = 0; t < kTokens; t += 2) {
    const int partner = t + 1 < kTokens ? t + 1 : t;
    int32x4_t squares[kVectors][2] = {};  // each is two tokens by two rows
    HF2Q_UNROLL
    for (int k = 0; k < kWords; ++k) {
      const int start = k / 2 * 8;
      const int8x16_t x = vcombine_s8(vld1_s8(bytes[t] + start), vld1_s8(bytes[partner] + start));
      HF2Q_UNROLL
      for (int v = 0; v < kVectors; ++v) {
        squares[v][k % 2] = vmmlaq_s32(squares[v][k % 2], x, as<int8x16_t>(codes[v][k]));
      }
    }
    HF2Q_UNROLL
    for (int v = 0; v < kVectors; ++v) {
      const auto left = as<Ints>(squares[v][0]);
      const auto right = as<Ints>(squares[v][1]);
      sums[t][v] += join_low(left, right);
      if (partner != t) sums[partner][v] += join_high(left, right);
    }
  }
}

#else

HF2Q_INLINE void arrange_codes(Words (&/*codes*/)[8]) {}

template <int kBits, int kWords, int kTokens, int kVectors>
HF2Q_INLINE void add_dot_products(Ints (&sums)[kTokens][kVectors], const Words* const* codes,
                                  const int8_t* const* bytes) {
  HF2Q_UNROLL
  for (int k = 0; k < kWords; k += 4) {
    HF2Q_UNROLL
    for (int t = 0; t < kTokens; ++t) {
      const int8x16_t x = vld1q_s8(bytes[t] + 4 * k);
      HF2Q_UNROLL
      for (int v = 0; v < kVectors; ++v) {
        auto sum = as<int32x4_t>(sums[t][v]);
        sum = vdotq_laneq_s32(sum, as<int8x16_t>(codes[v][k]), x, 0);
        sum = vdotq_laneq_s32(sum, as<int8x16_t>(codes[v][k + 1]), x, 1);
        sum = vdotq_laneq_s32(sum, as<int8x16_t>(codes[v][k + 2]), x, 2);
        sums[t][v] = as<Ints>(vdotq_laneq_s32(sum, as<int8x16_t>(codes[v][k + 3]), x, 3));
      }
    }
  }
}

#endif

}  // namespace hf2q::cpu::HF2Q_SET
