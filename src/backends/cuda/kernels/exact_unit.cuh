// From the layout of weights.h to the very floats that a type stands for.
#pragma once

#include "backends/cuda/kernels/formats.cuh"

namespace hf2q::cuda {

// The lane's 16 columns of one unit, in row g or in the `lower` row g + 8. The whole warp calls it.
template <DType kType>
__device__ void decode_exactly(Format<kType> format, const std::byte* tile, int unit, bool lower,
                               float2 (&values)[8]) {
  const std::byte* slab = tile + unit / format.kSlabUnits * format.kSlabBytes;
  if constexpr (kType == DType::kF32 || kType == DType::kBF16) {
    uint32_t words[format.kBits];
    load_words<format.kBits>(slab, words);
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      if constexpr (kType == DType::kF32) {
        values[i] = {__uint_as_float(lower ? words[4 * i + 2] : words[4 * i]),
                     __uint_as_float(lower ? words[4 * i + 3] : words[4 * i + 1])};
      } else {
        const uint32_t word = lower ? words[2 * i + 1] : words[2 * i];
        values[i] = {__uint_as_float(word << 16), __uint_as_float(word & 0xFFFF0000)};
      }
    }
  } else {
    const auto own = [&](half2 rows) { return lower ? __high2float(rows) : __low2float(rows); };
    const int in_slab = unit % format.kSlabUnits;
    const auto header = format.load_header(slab);
    const auto stored = format.load_codes(slab, in_slab);
    const auto codes = format.looked_up(stored, header, in_slab);
    const Factors all = format.factors(stored, header, in_slab);
    const float scale = format.kIsFloat ? 1 : own(all.scale) * own(all.group_scale);
    const float min = own(all.min) * own(all.group_min);
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      const float2 levels =
          __half22float2(lower ? format.pair(codes, 2 * i + 1) : format.pair(codes, 2 * i));
      values[i] = {__fmul_rn(scale, levels.x) + min, __fmul_rn(scale, levels.y) + min};
    }
  }
}

}  // namespace hf2q::cuda
