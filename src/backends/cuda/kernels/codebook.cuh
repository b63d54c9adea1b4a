// A lane's share of a unit of an IQ2 or IQ3 type: four runs of 8 values. Run r is columns
// r / 2 * 8 onward of the lane's 16, in row g + r % 2 * 8.
//
// The first words of its codes hold the low byte of each point's index, in order. The last holds
// the signs, with value i of run r at `sign_place(r, i)`. A type that derives each run's eighth
// sign has four spare bits there. They are the ninth bits of IQ2_XS's indices. In the XXS types
// they are a group scale: row g's in even lanes, and row g + 8's in odd ones. The S types keep the
// high bits of their indices in their tail, a byte to a unit.
#pragma once

#include <type_traits>

#include "backends/cuda/kernels/common.cuh"
#include "backends/cuda/kernels/weights.h"
#include "quant/codebook_blocks.h"

namespace hf2q::cuda {

// The two values of a pair have the same place in the two halves.
constexpr int sign_place(int run, int i) { return i % 2 * 16 + 4 * run + i / 2; }
constexpr int spare_place(int run) { return sign_place(run, 7); }

template <DType kType>
using CodebookBlock = std::conditional_t<
    kType == DType::kIQ2_XXS, BlockIQ2_XXS,
    std::conditional_t<kType == DType::kIQ2_XS, BlockIQ2_XS,
                       std::conditional_t<kType == DType::kIQ2_S, BlockIQ2_S,
                                          std::conditional_t<kType == DType::kIQ3_XXS, BlockIQ3_XXS,
                                                             BlockIQ3_S>>>>;

// Small enough to stay in L1, which the weights pass by.
template <typename Block>
__device__ const auto kDeviceCodebook = Block::kCodebook;

template <typename Block, int kFirst>
constexpr uint32_t kLevelWord = [] {
  uint32_t word = 0;
  for (int i = 0; i < 4; ++i) word |= uint32_t{Block::kCodebook.levels[kFirst + i]} << 8 * i;
  return word;
}();

// Gathers the lowest bit of each of four nibbles, with an even lane's in the low half and its odd
// neighbour's in the high half. The whole warp must call it.
__device__ inline uint32_t join_spare_bits(uint32_t nibbles) {
  const uint32_t own = (nibbles & 0x1111) * 0x1248 >> 12 & 15;
  const uint32_t placed = own << lane_index() % 2 * 16;
  return placed | __shfl_xor_sync(~0U, placed, 1);
}

template <DType kType>
struct CodebookUnit {
  using Block = CodebookBlock<kType>;
  static constexpr int kIndexWords = layout_of(kType).code_bits - 1;
  static constexpr int kHighBits = layout_of(kType).index_bits - 8;
  static constexpr bool kHasSpareBits = layout_of(kType).derives_signs;

  uint32_t levels[8];  // word 2r + h has the bytes of values 4h to 4h + 3, in a point's order
  uint32_t signs;

  __device__ CodebookUnit(const uint32_t* words, uint32_t high_byte) : signs(words[kIndexWords]) {
#pragma unroll
    for (int i = 0; i < 4 * kIndexWords; ++i) {
      const uint32_t high =
          kHasSpareBits ? signs >> spare_place(i % 4) : high_byte >> i * kHighBits;
      const uint32_t index = (words[i / 4] >> i % 4 * 8 & 255) | (high & ((1 << kHighBits) - 1))
                                                                     << 8;
      const uint32_t point = __ldg(&kDeviceCodebook<Block>.points[index]);
      if constexpr (kIndexWords == 2) {
        levels[i] = levels_of(point);
      } else {
        levels[2 * i] = levels_of(point & 0x3333);
        levels[2 * i + 1] = levels_of(point >> 2 & 0x3333);
      }
    }
    if constexpr (kHasSpareBits) {
      // Where the parity of all eight bits is odd, the spare one is not the sign.
      uint32_t parity = signs ^ signs << 16;
      parity ^= parity << 2;
      signs ^= (parity ^ parity << 1) & 0x88880000;
    }
  }

  __device__ static uint32_t levels_of(uint32_t digits) {
    return __byte_perm(kLevelWord<Block, 0>, kLevelWord<Block, 4>, digits);
  }

  // The group scales of an XXS type, with row g's in the low half. The whole warp must call it.
  __device__ static uint32_t spare_group_scales(const uint32_t* words) {
    return join_spare_bits(words[kIndexWords] >> spare_place(0));
  }
};

}  // namespace hf2q::cuda
