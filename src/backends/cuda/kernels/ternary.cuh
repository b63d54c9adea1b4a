// A lane's share of a unit of TQ1_0, IQ1_S or IQ1_M. Their 32 values take six bytes, of which the
// first four are in one plane and the other two in the next.
#pragma once

#include "backends/cuda/kernels/carriers.cuh"
#include "backends/cuda/kernels/codebook.cuh"
#include "quant/ternary_blocks.h"

namespace hf2q::cuda {

// As in the file, a byte is a fraction of 256 whose leading digits in base 3 are its values. Bytes
// 2b and 2b + 1 hold pairs 5b to 5b + 4. The tail's two bytes hold the last pair of each unit.
struct TritUnit {
  static constexpr int kDigits = 5;
  static constexpr int kTailPair = 15;

  uint32_t fractions[4];  // a byte in each half

  __device__ TritUnit(const uint32_t* words, uint32_t tail, int unit) {
    fractions[0] = __byte_perm(words[0], 0, 0x4140);
    fractions[1] = __byte_perm(words[0], 0, 0x4342);
    fractions[2] = __byte_perm(words[1], 0, 0x4140);
    fractions[3] = from_digit(__byte_perm(tail, 0, 0x4140), unit);
  }

  __device__ static uint32_t from_digit(uint32_t both, int place) {
    constexpr uint64_t kPowersOfThree = 0x511B090301;
    return both * static_cast<uint8_t>(kPowersOfThree >> 8 * place) & 0xFF * kBothHalves;
  }

  __device__ half2 pair(int p) const {
    const uint32_t digits = 3 * from_digit(fractions[p / kDigits], p % kDigits);
    return less_carrier(mask_and_set(digits, 0x300 * kBothHalves, carrier(8) * kBothHalves), 8, 1);
  }
};

// Four runs, numbered as in codebook.cuh. Bytes 0 to 3 are the low bytes of their points. The other
// two have a nibble for each run: three high bits of its point, and a spare one.
//
// IQ1_M's spare bit shifts its run down, and its tail has three bits of group scale for each unit
// and row. In IQ1_S the four spare bits are a group scale and then its shift: row g's in even
// lanes, and row g + 8's in odd ones.
template <DType kType>
struct Iq1Unit {
  static constexpr bool kSharesGroups = kType == DType::kIQ1_S;
  static constexpr int kEighths = 3;  // the bits of a carrier below the one that is worth one

  uint32_t digits[4];  // of each run, with the even values in the low half
  uint32_t zeros[4];   // on a carrier

  // The whole warp must construct it.
  __device__ explicit Iq1Unit(const uint32_t* words) {
    const uint32_t groups = kSharesGroups ? spare_groups(words) : 0;
#pragma unroll
    for (int run = 0; run < 4; ++run) {
      const uint32_t index = (words[0] >> 8 * run & 255) | (words[1] >> 4 * run & 7) << 8;
      digits[run] = __byte_perm(__ldg(&kDeviceCodebook<BlockIQ1_S>.points[index]), 0, 0x4140);
      const uint32_t shift = kSharesGroups ? groups >> run % 2 * 16 : words[1] >> 4 * run;
      zeros[run] = (carrier(kEighths) + ((shift & 8) != 0 ? 9 : 7)) * kBothHalves;
    }
  }

  // IQ1_S's four bits for row g in the low half, and those for row g + 8 in the high half.
  __device__ static uint32_t spare_groups(const uint32_t* words) {
    return join_spare_bits(words[1] >> 3);
  }

  // The whole warp must call it.
  __device__ static half2 group_scales(const uint32_t* words, uint32_t tail, int unit) {
    const uint32_t own = tail >> 6 * unit;
    const uint32_t both = kSharesGroups ? spare_groups(words) : (own & 7) | own >> 3 << 16;
    return less_carrier(mask_and_set(both << 1, 14 * kBothHalves, (carrier(0) | 1) * kBothHalves),
                        0, 0);
  }

  __device__ half2 pair(int p) const {
    const int run = p % 2 + p / 8 * 2;
    const int place = decltype(kIq1Codebook)::digit_place(p % 8 / 2 * 2);
    const uint32_t carried =
        mask_and_set(shift_left(digits[run], kEighths - place), 3 * kBothHalves << kEighths,
                     carrier(kEighths) * kBothHalves);
    return __hsub2(as_pair(carried), as_pair(zeros[run]));
  }
};

}  // namespace hf2q::cuda
