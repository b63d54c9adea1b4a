// From the layout of weights.h to halves in registers. One template serves every type.
//
// Small integers become halves without a conversion: placed in the mantissa of a power of two, they
// add to it, and one subtraction takes that power and the type's zero away from a pair at once.
#pragma once

#include <type_traits>

#include "backends/cuda/kernels/codebook.cuh"
#include "backends/cuda/kernels/common.cuh"
#include "backends/cuda/kernels/weights.h"
#include "quant/blocks.h"

namespace hf2q::cuda {

// Where word `index` of a lane's `count` lies among all lanes' words, which come 16 bytes at most
// at a time.
constexpr int word_place(int count, int lane, int index) {
  return count < 4 ? lane * count + index : (index / 4 * kWarp + lane) * 4 + index % 4;
}

// Weights are read once, so they stay out of L1.
template <int kCount>
__device__ void load_words(const std::byte* plane, uint32_t* words) {
  const auto* at = reinterpret_cast<const uint32_t*>(plane) + word_place(kCount, lane_index(), 0);
  if constexpr (kCount == 1) {
    asm volatile("ld.global.nc.L1::no_allocate.u32 %0, [%1];" : "=r"(words[0]) : "l"(at));
  } else if constexpr (kCount == 2) {
    asm volatile("ld.global.nc.L1::no_allocate.v2.u32 {%0,%1}, [%2];"
                 : "=r"(words[0]), "=r"(words[1])
                 : "l"(at));
  } else {
#pragma unroll
    for (int i = 0; i < kCount; i += 4) {
      asm volatile("ld.global.nc.L1::no_allocate.v4.u32 {%0,%1,%2,%3}, [%4];"
                   : "=r"(words[i]), "=r"(words[i + 1]), "=r"(words[i + 2]), "=r"(words[i + 3])
                   : "l"(at + i * kWarp));
    }
  }
}

template <typename Word>
__device__ uint32_t load_owned(const std::byte* plane, int owner) {
  return __ldg(reinterpret_cast<const Word*>(plane) + owner);
}

// (bits & mask) | rest, in one instruction.
__device__ inline uint32_t mask_and_set(uint32_t bits, uint32_t mask, uint32_t rest) {
  uint32_t result;
  asm("lop3.b32 %0, %1, %2, %3, 0xEA;" : "=r"(result) : "r"(bits), "r"(mask), "r"(rest));
  return result;
}

__device__ inline uint32_t shift_left(uint32_t bits, int count) {
  return count >= 0 ? bits << count : bits >> -count;
}

constexpr uint32_t kBothHalves = 0x10001;

// The f16 whose mantissa bit `shift` is worth one.
constexpr uint32_t carrier(int shift) { return (25U - shift) << 10; }

__device__ inline half2 less_carrier(uint32_t carried, int shift, uint32_t zero) {
  return __hsub2(as_pair(carried), as_pair((carrier(shift) | zero << shift) * kBothHalves));
}

// Bytes i and i + 2 of a word, each on a carrier.
__device__ inline uint32_t byte_pair(uint32_t word, int i) {
  return __byte_perm(carrier(0), word, i == 0 ? 0x1614 : 0x1715);
}

// Four entries of a code book, each plus 128.
template <CodeBook kBook, int kFirst>
constexpr uint32_t kBookWord = [] {
  const int8_t* book = kBook == CodeBook::kIq4 ? kIq4Values : kMxfp4Values;
  uint32_t word = 0;
  for (int i = 0; i < 4; ++i) word |= static_cast<uint32_t>(book[kFirst + i] + 128) << 8 * i;
  return word;
}();

// The entries that the low four nibbles name, as bytes.
template <CodeBook kBook>
__device__ uint32_t look_up(uint32_t nibbles) {
  const uint32_t first = __byte_perm(kBookWord<kBook, 0>, kBookWord<kBook, 4>, nibbles & 0x7777);
  const uint32_t last = __byte_perm(kBookWord<kBook, 8>, kBookWord<kBook, 12>, nibbles & 0x7777);
  return __byte_perm(first, last, mask_and_set(nibbles >> 1, 0x4444, 0x3210));
}

// Each has row g in its low half and row g + 8 in its high half.
struct Factors {
  half2 scale;
  half2 group_scale;
  half2 min;
  half2 group_min;
};

template <DType kType>
struct Format {
  static constexpr int kBits = layout_of(kType).code_bits;
  static constexpr int kLowBits = layout_of(kType).low_bits();
  static constexpr int kHighBits = layout_of(kType).high_bits();
  static constexpr int kFieldBits = layout_of(kType).field_bits();
  static constexpr int kGroupBits = layout_of(kType).group_bits;
  static constexpr int kSlabUnits = layout_of(kType).slab_units();
  static constexpr int kSlabBytes = layout_of(kType).slab_bytes();
  static constexpr int kCodeBytes = layout_of(kType).code_bytes();
  static constexpr bool kIsFloat = layout_of(kType).is_float();
  static constexpr bool kIsScaled = kIsFloat && kType != DType::kF16;  // see Weights::scale
  static constexpr bool kIsCodebook = layout_of(kType).is_codebook();
  static constexpr bool kHasMin = layout_of(kType).has_min;
  static constexpr CodeBook kBook = layout_of(kType).book;

  // A lane's share of a unit. F32 is narrowed on the way in, to spare registers.
  struct Codes {
    uint32_t words[kIsFloat ? 16 : kBits];
  };

  // A lane's share of the rest of a slab. Entry 0 is for scales, entry 1 for mins.
  struct Header {
    uint32_t block[2];
    uint32_t group_low[2];
    uint32_t group_high[2];
    uint32_t high_indices;
  };

  __device__ static Codes load_codes(const std::byte* slab, int unit, float weight_scale = 1) {
    const std::byte* at = slab + unit * kCodeBytes;
    Codes codes;
    if constexpr (kType == DType::kF32) {
      uint32_t wide[32];
      load_words<32>(at, wide);
#pragma unroll
      for (int p = 0; p < 16; ++p) {
        codes.words[p] = narrow_pair(__uint_as_float(wide[2 * p]) * weight_scale,
                                     __uint_as_float(wide[2 * p + 1]) * weight_scale);
      }
    } else {
      load_words<kLowBits>(at, codes.words);
      if constexpr (kHighBits > 0) {
        load_words<kHighBits>(at + kLowBits * kWarp * 4, codes.words + kLowBits);
      }
    }
    return codes;
  }

  __device__ static Header load_header(const std::byte* slab) {
    constexpr Layout kLayout = layout_of(kType);
    using Scale = std::conditional_t<kBook == CodeBook::kMxfp4, uint16_t, uint32_t>;
    using High = std::conditional_t<kGroupBits == 6, uint16_t, uint32_t>;
    const int owner = lane_index() / kLayout.lanes_per_group();
    Header header = {};
#pragma unroll
    for (int i = 0; i < (kIsFloat ? 0 : kHasMin ? 2 : 1); ++i) {
      header.block[i] = load_owned<Scale>(slab + kLayout.scales_at() + i * kLayout.scale_bytes(),
                                          lane_index() / kLayout.lanes_per_scale());
      const std::byte* groups = slab + kLayout.groups_at() + i * kLayout.group_bytes();
      if constexpr (kGroupBits > 0) header.group_low[i] = load_owned<uint32_t>(groups, owner);
      if constexpr (kGroupBits > 4) {
        header.group_high[i] =
            load_owned<High>(groups + kWarp / kLayout.lanes_per_group() * 4, owner);
      }
    }
    if constexpr (kLayout.has_high_indices()) {
      load_words<1>(slab + kLayout.high_indices_at(), &header.high_indices);
    }
    return header;
  }

  // What `pair` reads.
  __device__ static auto looked_up(const Codes& codes, const Header& header, int unit) {
    if constexpr (kIsCodebook) {
      return CodebookUnit<kType>(codes.words, header.high_indices >> 8 * unit);
    } else {
      return codes;
    }
  }

  // Word `index` of whole fields. A low word holds the low bits of two such words, field by field,
  // and a high word the high bits of as many as fit.
  __device__ static uint32_t fields(const Codes& codes, int index) {
    if constexpr (kBook != CodeBook::kNone) {
      return look_up<kBook>(codes.words[index / 2] >> index % 2 * 16);
    } else if constexpr (kHighBits > 0) {
      constexpr uint32_t kEachField = 0xFFFFFFFF / ((1 << kFieldBits) - 1);
      constexpr int kPerHighWord = kFieldBits / kHighBits;
      const uint32_t low = codes.words[index / 2] >> index % 2 * kLowBits;
      const uint32_t high = shift_left(codes.words[kLowBits + index / kPerHighWord],
                                       kLowBits - index % kPerHighWord * kHighBits);
      return mask_and_set(high, kEachField * ((1 << kHighBits) - 1) << kLowBits,
                          low & kEachField * ((1 << kLowBits) - 1));
    } else {
      return codes.words[index];
    }
  }

  // The levels of pair p, whose fields lie at the same place in the two halves of a word.
  __device__ static half2 pair(const Codes& codes, int p) {
    constexpr int kZero = kBook == CodeBook::kNone ? layout_of(kType).zero : 128;
    if constexpr (kType == DType::kBF16) {
      const uint32_t word = codes.words[p];
      return __floats2half2_rn(__uint_as_float(word << 16), __uint_as_float(word & 0xFFFF0000));
    } else if constexpr (kIsFloat) {
      return as_pair(codes.words[p]);
    } else if constexpr (kFieldBits == 8) {
      return less_carrier(byte_pair(fields(codes, p / 2), p % 2), 0, kZero);
    } else {
      const int place = p * kFieldBits % 16;
      const int shift = place % 8;
      const uint32_t word = fields(codes, p * kFieldBits / 16) >> (place - shift);
      const uint32_t mask = ((1 << kFieldBits) - 1) * kBothHalves << shift;
      return less_carrier(mask_and_set(word, mask, carrier(shift) * kBothHalves), shift, kZero);
    }
  }

  __device__ static half2 pair(const CodebookUnit<kType>& unit, int p) {
    const int run = p % 2 + p / 8 * 2;
    const int first = p % 8 / 2 * 2;
    const uint32_t word = unit.levels[2 * run + first / 4];
    const half2 levels = less_carrier(byte_pair(word, first % 4 / 2), 0, 0);
    const uint32_t signs = unit.signs << (15 - sign_place(run, first));
    return as_pair(mask_and_set(signs, 0x8000 * kBothHalves, as_word(levels)));
  }

  __device__ static half2 group_factor(const Header& header, int i, int unit) {
    uint32_t bits =
        mask_and_set(header.group_low[i] >> 4 * unit, 0xF * kBothHalves, carrier(0) * kBothHalves);
    if constexpr (kGroupBits > 4) {
      constexpr int kHigh = kGroupBits - 4;
      const uint32_t high =
          kHigh == 2 ? __byte_perm(header.group_high[i], 0, 0x4140) : header.group_high[i];
      bits = mask_and_set(shift_left(high, 4 - kHigh * unit), ((1 << kHigh) - 1) * kBothHalves << 4,
                          bits);
    }
    return less_carrier(bits, 0, layout_of(kType).group_zero);
  }

  // The whole warp must call it.
  __device__ static Factors factors(const Codes& codes, const Header& header, int unit) {
    const half2 one = as_pair(0x3C00 * kBothHalves);
    Factors all = {as_pair(header.block[0]), one, as_pair(header.block[1]), one};
    if constexpr (kBook == CodeBook::kMxfp4) {
      all.scale = __floats2half2_rn(0.5F * __uint_as_float((header.block[0] & 0xFF) << 23),
                                    0.5F * __uint_as_float(header.block[0] >> 8 << 23));
    }
    if constexpr (kGroupBits > 0) all.group_scale = group_factor(header, 0, unit);
    if constexpr (kGroupBits > 0 && kHasMin) all.group_min = __hneg2(group_factor(header, 1, unit));
    if constexpr (kIsCodebook) {
      if constexpr (kGroupBits == 0) {
        const uint32_t bits = CodebookUnit<kType>::spare_group_scales(codes.words);
        all.group_scale = less_carrier(bits | carrier(0) * kBothHalves, 0, 0);
      }
      constexpr float kUnit = CodebookBlock<kType>::kUnit;
      all.group_scale =
          __hfma2(all.group_scale, __float2half2_rn(2 * kUnit), __float2half2_rn(kUnit));
    }
    return all;
  }

  // The lane's 16 pairs of unit `unit` of a slab. Each four are the `a` of one `multiply_add`.
  __device__ static void expand(Codes codes, const Header& header, int unit, float weight_scale,
                                uint32_t (&pairs)[16]) {
    if constexpr (kType == DType::kBF16) {
      const uint32_t both = (__float_as_uint(weight_scale) >> 16) * kBothHalves;
#pragma unroll
      for (uint32_t& word : codes.words) {
        asm("fma.rn.bf16x2 %0, %0, %1, %2;" : "+r"(word) : "r"(both), "r"(0));
      }
    }
    const Factors all = factors(codes, header, unit);
    const auto source = looked_up(codes, header, unit);
    const half2 scales = kSlabUnits > 1 ? __hmul2(all.scale, all.group_scale) : all.scale;
    const half2 mins = kGroupBits > 0 ? __hmul2(all.min, all.group_min) : all.min;
#pragma unroll
    for (int p = 0; p < 16; ++p) {
      const half2 scale = p % 2 == 0 ? __low2half2(scales) : __high2half2(scales);
      const half2 min = p % 2 == 0 ? __low2half2(mins) : __high2half2(mins);
      const half2 levels = pair(source, p);
      pairs[p] = as_word(kIsFloat  ? levels
                         : kHasMin ? __hfma2(levels, scale, min)
                                   : __hmul2(levels, scale));
    }
  }
};

// A lane's pairs of an F32 unit, in two parts.
struct SplitUnit {
  uint32_t halves[16];
  uint32_t remainders[16];

  __device__ SplitUnit(const std::byte* unit, float weight_scale) {
    uint32_t words[32];
    load_words<32>(unit, words);
#pragma unroll
    for (int p = 0; p < 16; ++p) {
      const float2 pair = {__uint_as_float(words[2 * p]) * weight_scale,
                           __uint_as_float(words[2 * p + 1]) * weight_scale};
      halves[p] = narrow_pair(pair.x, pair.y);
      remainders[p] = narrow_remainders(pair.x, pair.y);
    }
  }
};

// Calls `work` with the Format of a type. A kernel that never meets a codebook can leave them out.
template <bool kMeetsCodebooks = true, typename Work>
__device__ __forceinline__ void with_format(DType type, Work work) {
  const auto codebook_work = [&](auto format) {
    if constexpr (kMeetsCodebooks) work(format);
  };
  switch (type) {
    case DType::kF32: return work(Format<DType::kF32>());
    case DType::kF16: return work(Format<DType::kF16>());
    case DType::kBF16: return work(Format<DType::kBF16>());
    case DType::kQ4_0: return work(Format<DType::kQ4_0>());
    case DType::kQ4_1: return work(Format<DType::kQ4_1>());
    case DType::kQ5_0: return work(Format<DType::kQ5_0>());
    case DType::kQ5_1: return work(Format<DType::kQ5_1>());
    case DType::kQ8_0: return work(Format<DType::kQ8_0>());
    case DType::kQ2_K: return work(Format<DType::kQ2_K>());
    case DType::kQ3_K: return work(Format<DType::kQ3_K>());
    case DType::kQ4_K: return work(Format<DType::kQ4_K>());
    case DType::kQ5_K: return work(Format<DType::kQ5_K>());
    case DType::kQ6_K: return work(Format<DType::kQ6_K>());
    case DType::kIQ4_NL: return work(Format<DType::kIQ4_NL>());
    case DType::kIQ4_XS: return work(Format<DType::kIQ4_XS>());
    case DType::kMXFP4: return work(Format<DType::kMXFP4>());
    case DType::kIQ2_XXS: return codebook_work(Format<DType::kIQ2_XXS>());
    case DType::kIQ2_XS: return codebook_work(Format<DType::kIQ2_XS>());
    case DType::kIQ2_S: return codebook_work(Format<DType::kIQ2_S>());
    case DType::kIQ3_XXS: return codebook_work(Format<DType::kIQ3_XXS>());
    case DType::kIQ3_S: return codebook_work(Format<DType::kIQ3_S>());
    default: return;  // `kernels_support` refuses the rest
  }
}

}  // namespace hf2q::cuda
