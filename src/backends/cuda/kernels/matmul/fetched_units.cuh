// One stage of a ring of weights, in registers. Sums of its products are in its own scale, and must
// be multiplied by `factors()`: x for row g of the tile, and y for row g + 8.
#pragma once

#include "backends/cuda/kernels/matmul/weight_ring.cuh"

namespace hf2q::cuda {

template <typename Format>
constexpr bool kIsKQuant =
    Format::kGroupBits > 0 && !Format::kIsCodebook && Format::kBook == CodeBook::kNone;

// Where the matrix ends before the stage does, the last unit stands in for the missing ones.
template <typename Format>
class PlainUnits {
 public:
  template <typename Ring>
  __device__ PlainUnits(Ring& ring, int units_left, float weight_scale)
      : weight_scale_(weight_scale) {
    ring.take([&](const std::byte* stage) {
#pragma unroll
      for (int i = 0; i < Format::kFetchUnits; ++i) {
        const uint32_t unit = kSlabUnits == Format::kFetchUnits ? 0 : min(i, units_left - 1);
        const std::byte* slab = stage + static_cast<int>(unit / kSlabUnits) * Format::kSlabBytes;
        if (i % kSlabUnits == 0) {
          headers_[i / kSlabUnits] = Format::template load_header<Space::kShared>(slab);
        }
        codes_[i] = Format::template load_codes<Space::kShared>(slab, i % kSlabUnits, weight_scale);
      }
    });
  }

  __device__ void expand(int unit, uint32_t (&pairs)[16]) const {
    Format::expand(codes_[unit], headers_[unit / kSlabUnits], unit % kSlabUnits, weight_scale_,
                   pairs);
  }

  __device__ float2 factors() const {
    const float factor = Format::kIsScaled ? __frcp_rn(weight_scale_) : 1;
    return {factor, factor};
  }

 protected:
  static constexpr int kSlabUnits = Format::kSlabUnits;

  typename Format::Codes codes_[Format::kFetchUnits];
  typename Format::Header headers_[Format::kFetchUnits / kSlabUnits];
  float weight_scale_;
};

// Instructions limit these types as much as memory does, and this spares one for each pair. A code
// with no carrier is a subnormal half, worth 2^-24 times the code, so one fused multiply-add makes
// it a weight. To keep that product in range, each row's super-block is first brought to a standard
// size by a power of two.
template <typename Format>
class KQuantUnits : PlainUnits<Format> {
 public:
  template <typename Ring>
  __device__ KQuantUnits(Ring& ring, int units_left, float weight_scale)
      : PlainUnits<Format>(ring, units_left, weight_scale) {
    const half2 scale = as_pair(this->headers_[0].block[0]);
    const half2 min = as_pair(this->headers_[0].block[1]);
    half2 peak = __hmax2(__habs2(scale), powers(-14, -14));
    if constexpr (Format::kHasMin) peak = __hmax2(peak, __habs2(min));
    exponents_ = as_word(peak) & kExponents;
    const half2 into = as_pair(exponents_ ^ kExponents);  // brings the peak to [2, 4)
    scale_ = __hmul2(__hmul2(scale, into), powers(kLift, kLift - kSecondRowShift));
    min_ = __hmul2(__hmul2(min, into), powers(kLift - 14, kLift - 14));
  }

  __device__ void expand(int unit, uint32_t (&pairs)[16]) const {
    const auto& header = this->headers_[0];
    const half2 scales = __hmul2(scale_, Format::group_factor(header, 0, unit));
    half2 mins;
    if constexpr (Format::kHasMin) {
      // The carried half is 1 + 2^-10 times the group's min.
      mins = __hfma2(as_pair(Format::carried_group(header, 1, unit, carrier(10))), __hneg2(min_),
                     min_);
    } else {
      constexpr uint32_t kZeros = Format::kZero | Format::kZero << (16 + kSecondRowShift);
      mins = __hmul2(scales, __hneg2(as_pair(kZeros)));
    }
    const half2 for_high_nibbles = __hmul2(scales, powers(-4, -4));
#pragma unroll
    for (int p = 0; p < 16; ++p) {
      const half2 both = Format::kFieldBits == 2 && p % 4 >= 2 ? for_high_nibbles : scales;
      pairs[p] = as_word(__hfma2(subnormal_pair(this->codes_[unit], p),
                                 p % 2 == 0 ? __low2half2(both) : __high2half2(both),
                                 p % 2 == 0 ? __low2half2(mins) : __high2half2(mins)));
    }
  }

  __device__ float2 factors() const {
    constexpr uint32_t kBias = (127 + 8 - kLift) << 23;
    return {__uint_as_float(((exponents_ & 0xFFFF) << 13) + kBias),
            __uint_as_float((exponents_ >> 16 << 13) + kBias)};
  }

 private:
  static constexpr uint32_t kExponents = 0x7C00 * kBothHalves;

  // With the largest group scale, this takes a standard scale to the top of f16's range.
  static constexpr int kLift = 14 - Format::kGroupBits;

  // The fields of row g + 8 lie this many bits above those of row g.
  static constexpr int kSecondRowShift = Format::kFieldBits % 8;

  __device__ static half2 powers(int low, int high) {
    return as_pair((15 + low) << 10 | (15 + high) << 26);
  }

  // Fields stay where they are within their bytes.
  __device__ static half2 subnormal_pair(const typename Format::Codes& codes, int p) {
    constexpr int kBits = Format::kFieldBits;
    const int place = p * kBits % 16;
    const uint32_t word = Format::fields(codes, p * kBits / 16);
    if constexpr (kBits == 8) return as_pair(__byte_perm(word, 0, place == 0 ? 0x4240 : 0x4341));
    return as_pair(word >> place / 8 * 8 & ((1 << kBits) - 1) * kBothHalves << place % 8);
  }

  uint32_t exponents_;
  half2 scale_;
  half2 min_;
};

template <typename Format>
using FetchedUnits = std::conditional_t<kIsKQuant<Format>, KQuantUnits<Format>, PlainUnits<Format>>;

}  // namespace hf2q::cuda
