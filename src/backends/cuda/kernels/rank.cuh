// Finding the k-th largest of many keys without sorting them.
#pragma once

#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {

struct Threshold {
  uint32_t key = 0;
  int ties = 0;  // how many keys equal to it are among the k largest
};

// A block of at least 256 threads settles the key a byte at a time. `each_key(visit)` must show
// every key to one thread's `visit`, and there must be at least k of them.
template <typename EachKey>
__device__ Threshold kth_largest(int k, EachKey each_key) {
  constexpr int kBins = 256;
  constexpr int kLaneBins = kBins / kWarp;
  __shared__ int counts[kBins];
  __shared__ uint32_t found_key;
  __shared__ int found_ties;
  Threshold threshold = {0, k};
  for (int shift = 24; shift >= 0; shift -= 8) {
    if (threadIdx.x < kBins) counts[threadIdx.x] = 0;
    __syncthreads();
    const uint32_t settled = 0xFFFFFF00 << shift;
    each_key([&](uint32_t key) {
      if ((key & settled) == threshold.key) atomicAdd(&counts[~key >> shift & 0xFF], 1);
    });
    __syncthreads();
    if (threadIdx.x < kWarp) {
      const int first = lane_index() * kLaneBins;
      int own = 0;
      for (int bin = first; bin < first + kLaneBins; ++bin) own += counts[bin];
      int wanted = threshold.ties - (warp_running_sum(own) - own);
      for (int bin = first; bin < first + kLaneBins; wanted -= counts[bin++]) {
        if (wanted <= 0 || wanted > counts[bin]) continue;
        found_key = threshold.key | (kBins - 1U - bin) << shift;
        found_ties = wanted;
      }
    }
    __syncthreads();
    threshold = {found_key, found_ties};
  }
  return threshold;
}

}  // namespace hf2q::cuda
