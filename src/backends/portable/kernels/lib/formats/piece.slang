// A row of weights is read in pieces of 32 values. A piece is two runs of 16 columns, which lie
// `run_gap()` apart, because most types keep two such runs in the same 16 bytes.
#pragma once
#include "../maths.slang"
#include "../views.slang"

// As in GGUF.
enum class Type {
  kF32 = 0, kF16 = 1, kQ4_0 = 2, kQ4_1 = 3, kQ5_0 = 6, kQ5_1 = 7, kQ8_0 = 8, kQ2_K = 10, kQ3_K = 11,
  kQ4_K = 12, kQ5_K = 13, kQ6_K = 14, kIQ2_XXS = 16, kIQ2_XS = 17, kIQ3_XXS = 18, kIQ4_NL = 20,
  kIQ3_S = 21, kIQ2_S = 22, kIQ4_XS = 23, kBF16 = 30, kMXFP4 = 39, kIQ1_S = 19, kIQ1_M = 29,
  kTQ1_0 = 34, kTQ2_0 = 35, kNVFP4 = 40, kQ1_0 = 41, kQ2_0 = 42, kF8_E4M3 = 43,
};

[vk::constant_id(1)] const int kTypeNumber = 0;

// Whether any row of floats may start off a multiple of 16 bytes, or end within a piece or a quad.
[vk::constant_id(2)] const int kIsRagged = 0;

Type type() { return Type(kTypeNumber); }
bool is_float() { return float_bytes() > 0; }

int float_bytes() {
  if (type() == Type.kF16 || type() == Type.kBF16) return 2;
  return type() == Type.kF32 ? 4 : type() == Type.kF8_E4M3 ? 1 : 0;
}

// Bytes 0 and 2.
float2 unpack_e4m3(uint word) {
  return 256 * unpack_halves((word & 0x800080) << 8 | (word & 0x7F007F) << 7);
}

int run_gap() {
  if (type() == Type.kQ4_K || type() == Type.kQ5_K) return 32;
  const bool has_crumbs =
      type() == Type.kQ2_K || type() == Type.kQ3_K || type() == Type.kQ6_K || type() == Type.kTQ2_0;
  return has_crumbs ? 64 : 16;
}

// Where quad 0 to 7 of a piece starts in its row.
int column_of(int piece, int quad) {
  const uint within = run_gap() / 16;
  const int first = int(uint(piece) / within * 2 * run_gap() + uint(piece) % within * 16);
  return first + quad / 4 * run_gap() + quad % 4 * 4;
}

static const float kCodeBias = 2048;

struct Piece {
  // Floats, as they are stored; or else a run in each of the first two, with a byte for each code.
  uint4 words[8];
  // Of each run: value = scale * code + offset.
  float2 scales;
  float2 offsets;
  // The bits of each byte that hold a run's code. Runs that share their bytes share their shifts.
  uint2 masks;
  // The compiler must not know that it is 0. An instruction has room for one constant, so a mask
  // and a power of two take two, unless the power is in a register.
  uint zero;

  [mutating] void set(uint4 first, uint4 second, float2 run_scales, float2 run_offsets) {
    words[0] = first;
    words[1] = second;
    masks = 0xFF;
    scales = run_scales;
    offsets = run_offsets;
  }

  [mutating] void set_centred(uint4 first, uint4 second, float2 run_scales, float centre) {
    set(first, second, run_scales, -centre * run_scales);
  }

  float4 exact_quad(int quad) {
    if (type() == Type.kF32) return asfloat(words[quad]);
    if (!is_float()) {
      return fma(unpack_bytes(words[quad / 4][quad % 4] & masks[quad / 4] * 0x01010101),
                 float4(scales[quad / 4]),
                 float4(offsets[quad / 4]));
    }
    if (type() == Type.kF8_E4M3) {
      const uint word = words[quad / 4][quad % 4];
      return float4(unpack_e4m3(word), unpack_e4m3(word >> 8)).xzyw;
    }
    const uint2 pair = quad % 2 == 0 ? words[quad / 2].xy : words[quad / 2].zw;
    if (type() == Type.kF16) return unpack_quad(pair);
    return asfloat(uint4(pair.x << 16, pair.x & 0xFFFF0000, pair.y << 16, pair.y & 0xFFFF0000));
  }

  // Converting integers is slow. So each code is masked into the mantissa of kCodeBias, which gives
  // their sum. Floats come as they are.
  float4 biased_quad(int quad) {
    if (is_float()) return exact_quad(quad);
    const uint word = words[quad / 4][quad % 4];
    return asfloat(uint4(word << 12, word << 4, word >> 4, word >> 12) & masks[quad / 4] << 12 |
                   (asuint(kCodeBias) + zero));
  }

  // The offset for a biased code. It is right to within 1/8000 of a code.
  float biased_offset(int run) { return fma(-kCodeBias, scales[run], offsets[run]); }

  float4 quad(int quad) {
    if (is_float()) return exact_quad(quad);
    return fma(biased_quad(quad), float4(scales[quad / 4]), float4(biased_offset(quad / 4)));
  }
}
