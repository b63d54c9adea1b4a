// How a matmul turns a lane's codes into halves. Sums of their products are in the expander's own
// scale, and must be multiplied by `factors()`: x for row g of the tile, and y for row g + 8.
//
// Before each slab, a matmul that starts new sums calls `fit`, and one that goes on calls `follow`.
#pragma once

#include "backends/cuda/kernels/formats.cuh"

namespace hf2q::cuda {

// Each four sums are those of one `multiply_add`.
template <int kCount>
__device__ void scale_sums(float* sums, float2 factors) {
#pragma unroll
  for (int i = 0; i < kCount; ++i) sums[i] *= i % 4 < 2 ? factors.x : factors.y;
}

template <typename Format>
struct PlainExpander {
  using Header = typename Format::Header;

  float weight_scale;

  __device__ void fit(const Header& /*header*/) {}

  template <int kCount>
  __device__ void follow(const Header& /*header*/, float* /*sums*/) {}

  __device__ void expand(const typename Format::Codes& codes, const Header& header, int unit,
                         uint32_t (&pairs)[16]) const {
    Format::expand(codes, header, unit, weight_scale, pairs);
  }

  __device__ float2 factors() const {
    const float factor = Format::kIsScaled ? __frcp_rn(weight_scale) : 1;
    return {factor, factor};
  }
};

// Instructions limit these types as much as memory does, and this spares one for each pair. A code
// with no carrier is a subnormal half, worth 2^-24 times the code, so one fused multiply-add makes
// it a weight. To keep that product in range, each row's super-block is first brought to a standard
// size, or below it, by a power of two.
template <typename Format>
class KQuantExpander {
 public:
  using Header = typename Format::Header;

  __device__ explicit KQuantExpander(float /*weight_scale*/) {}

  __device__ void fit(const Header& header) { exponents_ = as_word(peak_of(header)) & kExponents; }

  // The power stays, and the sums need no scaling, while super-blocks are from 2^-5 to 2^2 times
  // the one that set it. The whole warp must call it.
  template <int kCount>
  __device__ void follow(const Header& header, float* sums) {
    const half2 peak = peak_of(header);
    const uint32_t shortfalls = exponents_ - (as_word(peak) & kExponents);
    if (__all_sync(kAllLanes, (shortfalls & ~(7 * kBothHalves << 10)) == 0)) return;
    const float2 old = factors();
    const bool has_sums = exponents_ != 0;
    exponents_ = as_word(__hmin2(__hmul2(peak, powers(2, 2)), powers(15, 15))) & kExponents;
    if (has_sums)
      scale_sums<kCount>(sums, {quotient(old.x, factors().x), quotient(old.y, factors().y)});
  }

  __device__ void expand(const typename Format::Codes& codes, const Header& header, int unit,
                         uint32_t (&pairs)[16]) const {
    const half2 scale = standard(header.block[0], powers(kLift, kLift - kSecondRowShift));
    const half2 scales = __hmul2(scale, Format::group_factor(header, 0, unit));
    half2 mins;
    if constexpr (Format::kHasMin) {
      // The carried half is 1 + 2^-10 times the group's min.
      const half2 min = standard(header.block[1], powers(kLift - 14, kLift - 14));
      mins =
          __hfma2(as_pair(Format::carried_group(header, 1, unit, carrier(10))), __hneg2(min), min);
    } else {
      constexpr uint32_t kZeros = Format::kZero | Format::kZero << (16 + kSecondRowShift);
      mins = __hmul2(scales, __hneg2(as_pair(kZeros)));
    }
    const half2 for_high_nibbles = __hmul2(scales, powers(-4, -4));
#pragma unroll
    for (int p = 0; p < 16; ++p) {
      const half2 both = Format::kFieldBits == 2 && p % 4 >= 2 ? for_high_nibbles : scales;
      pairs[p] = as_word(__hfma2(subnormal_pair(codes, p),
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

  // Of two powers of two.
  __device__ static float quotient(float dividend, float divisor) {
    return __int_as_float(__float_as_int(dividend) - __float_as_int(divisor) + __float_as_int(1));
  }

  __device__ static half2 peak_of(const Header& header) {
    const half2 peak = __hmax2(__habs2(as_pair(header.block[0])), powers(-14, -14));
    return Format::kHasMin ? __hmax2(peak, __habs2(as_pair(header.block[1]))) : peak;
  }

  // The first product brings what has the exponents to [2, 4).
  __device__ half2 standard(uint32_t factors, half2 lift) const {
    return __hmul2(__hmul2(as_pair(factors), as_pair(exponents_ ^ kExponents)), lift);
  }

  // Fields stay where they are within their bytes.
  __device__ static half2 subnormal_pair(const typename Format::Codes& codes, int p) {
    constexpr int kBits = Format::kFieldBits;
    const int place = p * kBits % 16;
    const uint32_t word = Format::fields(codes, p * kBits / 16);
    if constexpr (kBits == 8) return as_pair(__byte_perm(word, 0, place == 0 ? 0x4240 : 0x4341));
    return as_pair(word >> place / 8 * 8 & ((1 << kBits) - 1) * kBothHalves << place % 8);
  }

  uint32_t exponents_ = 0;  // of two halves
};

template <typename Format>
using Expander = std::conditional_t<(Format::kGroupBits > 0 && !Format::kIsCodebook &&
                                     Format::kBook == CodeBook::kNone),
                                    KQuantExpander<Format>, PlainExpander<Format>>;

}  // namespace hf2q::cuda
