// One stage of a ring of weights, in registers.
#pragma once

#include "backends/cuda/kernels/matmul/expander.cuh"
#include "backends/cuda/kernels/matmul/weight_ring.cuh"

namespace hf2q::cuda {

// Where the matrix ends before the stage does, the last unit stands in for the missing ones.
template <typename Format>
class FetchedUnits {
 public:
  template <typename Ring>
  __device__ FetchedUnits(Ring& ring, int units_left, float weight_scale) {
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

  // The types whose expanders look at it have no other.
  __device__ const typename Format::Header& first_header() const { return headers_[0]; }

  __device__ void expand(const Expander<Format>& expander, int unit, uint32_t (&pairs)[16]) const {
    expander.expand(codes_[unit], headers_[unit / kSlabUnits], unit % kSlabUnits, pairs);
  }

 private:
  static constexpr int kSlabUnits = Format::kSlabUnits;

  typename Format::Codes codes_[Format::kFetchUnits];
  typename Format::Header headers_[Format::kFetchUnits / kSlabUnits];
};

}  // namespace hf2q::cuda
