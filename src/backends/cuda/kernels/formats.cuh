// From the layout of weights.h to halves in registers. One template serves every type.
#pragma once

#include <type_traits>

#include "backends/cuda/kernels/carriers.cuh"
#include "backends/cuda/kernels/codebook.cuh"
#include "backends/cuda/kernels/common.cuh"
#include "backends/cuda/kernels/ternary.cuh"
#include "backends/cuda/kernels/weights.h"
#include "quant/blocks.h"

namespace hf2q::cuda {

// Where word `index` of a lane's `count` lies among all lanes' words, which come 16 bytes at most
// at a time.
constexpr int word_place(int count, int lane, int index) {
  return count < 4 ? lane * count + index : (index / 4 * kWarp + lane) * 4 + index % 4;
}

// Where weights are loaded from.
enum class Space { kGlobal, kShared };

// Weights are read once, so they stay out of L1. They are not declared constant, since the
// assembler would then be free to move their loads.
template <int kCount, Space kSpace = Space::kGlobal>
__device__ void load_words(const std::byte* plane, uint32_t* words) {
  const auto* at = reinterpret_cast<const uint32_t*>(plane) + word_place(kCount, lane_index(), 0);
  if constexpr (kSpace == Space::kShared) {
    constexpr int kRun = std::min(kCount, 4);
    struct alignas(4 * kRun) Run {
      uint32_t words[kRun];
    };
#pragma unroll
    for (int i = 0; i < kCount; i += kRun) {
      const Run run = *reinterpret_cast<const Run*>(at + i * kWarp);
#pragma unroll
      for (int j = 0; j < kRun; ++j) words[i + j] = run.words[j];
    }
  } else if constexpr (kCount == 1) {
    asm volatile("ld.global.L1::no_allocate.u32 %0, [%1];" : "=r"(words[0]) : "l"(at));
  } else if constexpr (kCount == 2) {
    asm volatile("ld.global.L1::no_allocate.v2.u32 {%0,%1}, [%2];"
                 : "=r"(words[0]), "=r"(words[1])
                 : "l"(at));
  } else {
#pragma unroll
    for (int i = 0; i < kCount; i += 4) {
      asm volatile("ld.global.L1::no_allocate.v4.u32 {%0,%1,%2,%3}, [%4];"
                   : "=r"(words[i]), "=r"(words[i + 1]), "=r"(words[i + 2]), "=r"(words[i + 3])
                   : "l"(at + i * kWarp));
    }
  }
}

template <typename Word, Space kSpace>
__device__ uint32_t load_owned(const std::byte* plane, int owner) {
  const Word* at = reinterpret_cast<const Word*>(plane) + owner;
  if constexpr (kSpace == Space::kShared) {
    return *at;
  } else {
    return __ldca(at);
  }
}

// Four entries of IQ4's code book, each plus 128.
template <int kFirst>
constexpr uint32_t kBookWord = [] {
  uint32_t word = 0;
  for (int i = 0; i < 4; ++i) word |= static_cast<uint32_t>(kIq4Values[kFirst + i] + 128) << 8 * i;
  return word;
}();

// The entries that the low four nibbles name, as bytes.
__device__ inline uint32_t look_up(uint32_t nibbles) {
  const uint32_t first = __byte_perm(kBookWord<0>, kBookWord<4>, nibbles & 0x7777);
  const uint32_t last = __byte_perm(kBookWord<8>, kBookWord<12>, nibbles & 0x7777);
  return __byte_perm(first, last, mask_and_set(nibbles >> 1, 0x4444, 0x3210));
}

// A byte holds two E2M1 floats, `a` and `b`, as the bits Sa Eb Eb Mb Ea Ea Ma Sb. Those of `a` are
// then the high byte of a half that is 2^-14 times its value.
constexpr uint32_t e2m1_bits(uint32_t code, bool is_second) {
  return is_second ? code >> 3 | (code & 7) << 4 : code >> 3 << 7 | (code & 7) << 1;
}

// Twice the values of pair p of a word's four.
__device__ inline half2 e2m1_pair(uint32_t word, int p) {
  constexpr uint32_t kSigns = 0x80808080;
  const uint32_t bytes = p < 2 ? word : (word << 7 & kSigns) | (word >> 3 & ~kSigns);
  return __hmul2(as_pair((p % 2 == 0 ? bytes << 8 : bytes) & 0x8E00 * kBothHalves),
                 __float2half2_rn(0x1p15F));
}

// Two E4M3 floats, from bytes i and i + 2 of a word.
__device__ inline half2 e4m3_pair(uint32_t word, int i) {
#if __CUDA_ARCH__ >= 890
  uint32_t pair;
  const auto both = static_cast<uint16_t>(__byte_perm(word, 0, i == 0 ? 0x20 : 0x31));
  asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(pair) : "h"(both));
  return as_pair(pair);
#else
  const uint32_t raised = word << (8 - 8 * i);
  const uint32_t magnitudes = raised >> 1 & 0x3F80 * kBothHalves;
  // Only the code of NaN carries into the exponent's top bit.
  const uint32_t bits =
      mask_and_set(magnitudes + 0x80 * kBothHalves, 0x4000 * kBothHalves, magnitudes);
  return __hmul2(as_pair(mask_and_set(raised, 0x8000 * kBothHalves, bits)), __float2half2_rn(256));
#endif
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
  static constexpr int kZero =
      layout_of(kType).book == CodeBook::kNone ? layout_of(kType).zero : 128;
  static constexpr int kLowBits = layout_of(kType).low_bits();
  static constexpr int kHighBits = layout_of(kType).high_bits();
  static constexpr int kFieldBits = layout_of(kType).field_bits();
  static constexpr int kGroupBits = layout_of(kType).group_bits;
  static constexpr int kSlabUnits = layout_of(kType).slab_units();
  static constexpr int kSlabBytes = layout_of(kType).slab_bytes();
  static constexpr int kFetchUnits = fetch_units(layout_of(kType).unit_bytes());
  static constexpr int kCodeBytes = layout_of(kType).code_bytes();
  static constexpr bool kIsFloat = layout_of(kType).is_float();
  static constexpr bool kIsScaled =
      kType == DType::kF32 || kType == DType::kBF16;  // see Weights::scale
  static constexpr bool kIsCodebook = layout_of(kType).is_codebook();
  static constexpr bool kHasMin = layout_of(kType).has_min;
  static constexpr CodeBook kBook = layout_of(kType).book;
  static constexpr Packing kPacking = layout_of(kType).packing;
  static constexpr ScaleType kScaleType = layout_of(kType).scale_type;
  static constexpr bool kIsRare = layout_of(kType).is_rare();
  static constexpr bool kHasGroupScales =
      layout_of(kType).has_groups() || kPacking == Packing::kIq1;

  // A lane's share of a unit. F32 is narrowed on the way in, to spare registers.
  struct Codes {
    uint32_t words[kBits < 16 ? kBits : 16];
  };

  // A lane's share of the rest of a slab. Entry 0 is for scales, entry 1 for mins.
  struct Header {
    uint32_t block[2];
    uint32_t group_low[2];
    uint32_t group_high[2];
    uint32_t tail;
  };

  template <Space kSpace = Space::kGlobal>
  __device__ static Codes load_codes(const std::byte* slab, int unit, float weight_scale = 1) {
    const std::byte* at = slab + unit * kCodeBytes;
    Codes codes;
    if constexpr (kType == DType::kF32) {
      uint32_t wide[32];
      load_words<32, kSpace>(at, wide);
#pragma unroll
      for (int p = 0; p < 16; ++p) {
        codes.words[p] = narrow_pair(__uint_as_float(wide[2 * p]) * weight_scale,
                                     __uint_as_float(wide[2 * p + 1]) * weight_scale);
      }
    } else if constexpr (kPacking != Packing::kFields) {
      load_words<1, kSpace>(at, codes.words);
      codes.words[1] = load_owned<uint16_t, kSpace>(at + kWarp * 4, lane_index());
    } else {
      load_words<kLowBits, kSpace>(at, codes.words);
      if constexpr (kHighBits > 0) {
        load_words<kHighBits, kSpace>(at + kLowBits * kWarp * 4, codes.words + kLowBits);
      }
    }
    return codes;
  }

  template <Space kSpace = Space::kGlobal>
  __device__ static Header load_header(const std::byte* slab) {
    constexpr Layout kLayout = layout_of(kType);
    using Scale = std::conditional_t<kLayout.scale_bits() == 8, uint16_t, uint32_t>;
    using High = std::conditional_t<kGroupBits == 6, uint16_t, uint32_t>;
    const int owner = lane_index() / kLayout.lanes_per_group();
    Header header = {};
#pragma unroll
    for (int i = 0; i < (kIsFloat ? 0 : kHasMin ? 2 : 1); ++i) {
      header.block[i] =
          load_owned<Scale, kSpace>(slab + kLayout.scales_at() + i * kLayout.scale_bytes(),
                                    lane_index() / kLayout.lanes_per_scale());
      const std::byte* groups = slab + kLayout.groups_at() + i * kLayout.group_bytes();
      if constexpr (kGroupBits > 0)
        header.group_low[i] = load_owned<uint32_t, kSpace>(groups, owner);
      if constexpr (kGroupBits > 4) {
        header.group_high[i] =
            load_owned<High, kSpace>(groups + kWarp / kLayout.lanes_per_group() * 4, owner);
      }
    }
    const std::byte* tail = slab + kLayout.tail_at();
    if constexpr (kLayout.tail_bytes == 4) {
      load_words<1, kSpace>(tail, &header.tail);
    } else if constexpr (kLayout.tail_bytes > 0) {
      header.tail = load_owned<uint16_t, kSpace>(tail, lane_index());
      if (kLayout.tail_bytes == 3)
        header.tail |= load_owned<uint8_t, kSpace>(tail + kWarp * 2, lane_index()) << 16;
    }
    return header;
  }

  // What `pair` reads.
  __device__ static auto looked_up(const Codes& codes, const Header& header, int unit) {
    if constexpr (kIsCodebook) {
      return CodebookUnit<kType>(codes.words, header.tail >> 8 * unit);
    } else if constexpr (kPacking == Packing::kTrits) {
      return TritUnit(codes.words, header.tail, unit);
    } else if constexpr (kPacking == Packing::kIq1) {
      return Iq1Unit<kType>(codes.words);
    } else {
      return codes;
    }
  }

  // Word `index` of whole fields. A low word holds the low bits of two such words, field by field,
  // and a high word the high bits of as many as fit.
  __device__ static uint32_t fields(const Codes& codes, int index) {
    if constexpr (kBook == CodeBook::kIq4) {
      return look_up(codes.words[index / 2] >> index % 2 * 16);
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
    if constexpr (kType == DType::kBF16) {
      const uint32_t word = codes.words[p];
      return __floats2half2_rn(__uint_as_float(word << 16), __uint_as_float(word & 0xFFFF0000));
    } else if constexpr (kType == DType::kF8_E4M3) {
      return e4m3_pair(codes.words[p / 2], p % 2);
    } else if constexpr (kIsFloat) {
      return as_pair(codes.words[p]);
    } else if constexpr (kBook == CodeBook::kFp4) {
      return e2m1_pair(codes.words[p / 4], p % 4);
    } else if constexpr (kFieldBits == 8) {
      return less_carrier(byte_pair(fields(codes, p / 2), p % 2), 0, kZero);
    } else {
      const int place = p * kFieldBits % 16;
      const int shift = place % 8;
      const uint32_t word = fields(codes, p * kFieldBits / 16) >> (place - shift);
      const uint32_t mask = ((1 << kFieldBits) - 1) * kBothHalves << shift;
      const half2 levels =
          less_carrier(mask_and_set(word, mask, carrier(shift) * kBothHalves), shift, kZero);
      return kBits == 1 ? __hfma2(levels, __float2half2_rn(2), __float2half2_rn(-1)) : levels;
    }
  }

  __device__ static half2 pair(const TritUnit& unit, int p) { return unit.pair(p); }
  __device__ static half2 pair(const Iq1Unit<kType>& unit, int p) { return unit.pair(p); }

  __device__ static half2 pair(const CodebookUnit<kType>& unit, int p) {
    const int run = p % 2 + p / 8 * 2;
    const int first = p % 8 / 2 * 2;
    const uint32_t word = unit.levels[2 * run + first / 4];
    const half2 levels = less_carrier(byte_pair(word, first % 4 / 2), 0, 0);
    const uint32_t signs = unit.signs << (15 - sign_place(run, first));
    return as_pair(mask_and_set(signs, 0x8000 * kBothHalves, as_word(levels)));
  }

  // The bits of the group's scale, or of its min, in the mantissa of `power`.
  __device__ static uint32_t carried_group(const Header& header, int i, int unit, uint32_t power) {
    uint32_t bits =
        mask_and_set(header.group_low[i] >> 4 * unit, 0xF * kBothHalves, power * kBothHalves);
    if constexpr (kGroupBits > 4) {
      constexpr int kHigh = kGroupBits - 4;
      const uint32_t high =
          kHigh == 2 ? __byte_perm(header.group_high[i], 0, 0x4140) : header.group_high[i];
      bits = mask_and_set(shift_left(high, 4 - kHigh * unit), ((1 << kHigh) - 1) * kBothHalves << 4,
                          bits);
    }
    return bits;
  }

  __device__ static half2 group_factor(const Header& header, int i, int unit) {
    return less_carrier(carried_group(header, i, unit, carrier(0)), 0, layout_of(kType).group_zero);
  }

  // The whole warp must call it.
  __device__ static Factors factors(const Codes& codes, const Header& header, int unit) {
    const half2 one = as_pair(0x3C00 * kBothHalves);
    Factors all = {as_pair(header.block[0]), one, as_pair(header.block[1]), one};
    if constexpr (kScaleType == ScaleType::kE4M3) {
      // Their bits make halves of 2^-8 times their values, and the levels are doubled.
      const uint32_t bits = __byte_perm(header.block[0], 0, 0x4140) << 7;
      all.scale = __hmul2(as_pair(bits), __float2half2_rn(128));
    }
    if constexpr (kPacking == Packing::kIq1) {
      all.group_scale = Iq1Unit<kType>::group_scales(codes.words, header.tail, unit);
    }
    if constexpr (kScaleType == ScaleType::kE8M0) {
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
    const half2 scales = kHasGroupScales ? __hmul2(all.scale, all.group_scale) : all.scale;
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

  __device__ SplitUnit(const uint32_t (&words)[32], float weight_scale) {
#pragma unroll
    for (int p = 0; p < 16; ++p) {
      const float2 pair = {__uint_as_float(words[2 * p]) * weight_scale,
                           __uint_as_float(words[2 * p + 1]) * weight_scale};
      halves[p] = narrow_pair(pair.x, pair.y);
      remainders[p] = narrow_remainders(pair.x, pair.y);
    }
  }
};

// Calls `work` with the Format of a type. A kernel that never meets a rare type can leave those
// out.
template <bool kMeetsRareTypes = true, typename Work>
__device__ __forceinline__ void with_format(DType type, Work any_work) {
  const auto work = [&](auto format) {
    if constexpr (kMeetsRareTypes || !decltype(format)::kIsRare) any_work(format);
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
    case DType::kIQ2_XXS: return work(Format<DType::kIQ2_XXS>());
    case DType::kIQ2_XS: return work(Format<DType::kIQ2_XS>());
    case DType::kIQ2_S: return work(Format<DType::kIQ2_S>());
    case DType::kIQ3_XXS: return work(Format<DType::kIQ3_XXS>());
    case DType::kIQ3_S: return work(Format<DType::kIQ3_S>());
    case DType::kIQ1_S: return work(Format<DType::kIQ1_S>());
    case DType::kIQ1_M: return work(Format<DType::kIQ1_M>());
    case DType::kTQ1_0: return work(Format<DType::kTQ1_0>());
    case DType::kTQ2_0: return work(Format<DType::kTQ2_0>());
    case DType::kQ1_0: return work(Format<DType::kQ1_0>());
    case DType::kQ2_0: return work(Format<DType::kQ2_0>());
    case DType::kNVFP4: return work(Format<DType::kNVFP4>());
    case DType::kF8_E4M3: return work(Format<DType::kF8_E4M3>());
    case DType::kI32: return;  // a table of experts, which is copied as it is
  }
}

}  // namespace hf2q::cuda
