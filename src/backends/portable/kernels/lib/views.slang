// Reading and writing through the views that kernels are given.
#pragma once
#include "target.slang"

// For an array that may be absent. Lavapipe runs a short branch even if no thread takes it, and
// then still reads an address that all threads share. So a second test, which is always true, makes
// the branch two blocks. Its other result must differ from `otherwise`, or the two are merged.
T read_or<T : __BuiltinArithmeticType>(Ptr<T> array, int index, T otherwise) {
  if (array == nullptr) return otherwise;
  return uint64_t(array) > 1 ? array[index] : T(99);
}

extension Floats {
  bool exists() { return data != nullptr; }
  Ptr<float> row(int index) { return data + int64_t(index) * stride; }
}

extension Indices {
  bool exists() { return data != nullptr; }
  Ptr<int> row(int index) { return data + int64_t(index) * stride; }
}

extension Count {
  int get() { return read_or(actual, 0, maximum); }
}

int ceil_div(int value, int divisor) { return (value + divisor - 1) / divisor; }

// Four floats. Unless they are ragged, they start on a multiple of 16 bytes and all exist. If they
// are, only the first `count` do, and the others read as zero.
float4 load_quad(Ptr<float> values, int count, bool is_ragged) {
  if (!is_ragged) return asfloat(load_aligned(cast<uint8_t>(values)));
  float4 quad = 0;
  [ForceUnroll] for (int i = 0; i < 4; ++i) {
    if (i < count) quad[i] = values[i];
  }
  return quad;
}

void store_quad(Ptr<float> values, float4 quad, int count, bool is_ragged) {
  if (!is_ragged) {
    store_aligned(cast<uint8_t>(values), asuint(quad));
    return;
  }
  [ForceUnroll] for (int i = 0; i < 4; ++i) {
    if (i < count) values[i] = quad[i];
  }
}

extension MatmulInput {
  float4 norm_weights(int column, int count, bool is_ragged) {
    return load_quad(norm_weight + column * norm_step, count, is_ragged);
  }
}

float load_half(Ptr<uint8_t> bytes) { return unpack_halves(uint(*cast<uint16_t>(bytes))).x; }

// Eight f16 numbers are a uint4.
uint4 pack_octet(float4 low, float4 high) {
  return uint4(pack_halves(low.xy), pack_halves(low.zw), pack_halves(high.xy),
               pack_halves(high.zw));
}

float4 unpack_quad(uint2 halves) {
  return float4(unpack_halves(halves.x), unpack_halves(halves.y));
}

// For a half that the kernel has just rounded. A driver may drop a conversion to f16 and
// back, but not this.
float widen_rounded(uint bits) {
  const uint magnitude = bits & 0x7FFF;
  const uint widened = (magnitude << 13) + ((magnitude < 0x7C00 ? 112 : 224) << 23);
  const float value = magnitude < 0x400 ? float(magnitude) * (1.0 / (1 << 24)) : asfloat(widened);
  return (bits & 0x8000) != 0 ? -value : value;
}

// What `values` lost in being rounded to `halves`.
float4 remainder_of(float4 values, uint2 halves) {
  return values -
      float4(widen_rounded(halves.x), widen_rounded(halves.x >> 16), widen_rounded(halves.y),
                         widen_rounded(halves.y >> 16));
}

float4 unpack_bytes(uint word) {
  return float4(uint4(word & 0xFF, word >> 8 & 0xFF, word >> 16 & 0xFF, word >> 24));
}

// sum + a . b, in an order that no compiler changes.
float add_dot(float sum, float4 a, float4 b) {
  return fma(a.w, b.w, fma(a.z, b.z, fma(a.y, b.y, fma(a.x, b.x, sum))));
}
