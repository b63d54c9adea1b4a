// The running softmax of 16 query rows, as one warp holds it.
#pragma once

#include "backends/cuda/kernels/attention/attention_tiles.cuh"
#include "backends/cuda/kernels/tensor_cores.cuh"

namespace hf2q::cuda {

constexpr float kLog2E = 1.4426950409F;
constexpr float kNoPeak = -1e30F;  // finite, so that differences of peaks are never NaN

__device__ inline float power_of_two(float exponent) {
  float result;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(exponent));
  return result;
}

// A block's barriers. Number 0 is `__syncthreads`.
constexpr int kWorkersBarrier = 1;  // for all warps that have results
constexpr int kFirstOwnBarrier = 2;

// Waits until kThreads have come to it.
template <int kThreads>
__device__ void meet_at(int barrier) {
  asm volatile("bar.sync %0, %1;" ::"r"(barrier), "n"(kThreads) : "memory");
}

// One warp's part of a band. Arrays of two are for a lane's rows, g and g + 8.
template <typename Tiling>
struct Band {
  static constexpr int kScoreTiles = Tiling::kWarpKeys / 8;
  static constexpr int kSumTiles = Tiling::kWarpChannels / 8;

  int first_row = warp_index() / Tiling::kParts * 16;
  int part = warp_index() % Tiling::kParts;
  float peaks[2] = {kNoPeak, kNoPeak};  // in powers of two
  float totals[2] = {};                 // over this lane's keys only, until `finish`
  float scores[kScoreTiles][4];
  float sums[kSumTiles][4] = {};

  __device__ int row(int lower) const { return first_row + lane_index() / 4 + 8 * lower; }
  __device__ int first_key() const { return part * Tiling::kWarpKeys + lane_index() % 4 * 2; }
  __device__ int first_channel() const {
    return part * Tiling::kWarpChannels + lane_index() % 4 * 2;
  }
  __device__ bool leads_rows() const { return part == 0 && lane_index() % 4 == 0; }

  __device__ void score(uint32_t queries, uint32_t keys) {
#pragma unroll
    for (auto& tile : scores) tile[0] = tile[1] = tile[2] = tile[3] = 0;
#pragma unroll
    for (int piece = 0; piece < Tiling::kWidth / 8; piece += 4) {
      uint32_t a[2][4];
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        load_matrices(a[i], queries + Tiling::piece_at(first_row + lane_index() % 16,
                                                       piece + 2 * i + lane_index() / 16));
      }
#pragma unroll
      for (int tile = 0; tile < kScoreTiles; ++tile) {
        uint32_t b[4];
        load_matrices(b, keys + (part * Tiling::kWarpKeys + 8 * tile) * Tiling::kRowBytes +
                             Tiling::piece_at(lane_index() % 8, piece + lane_index() / 8));
        multiply_add(scores[tile], a[0], b[0], b[1]);
        multiply_add(scores[tile], a[1], b[2], b[3]);
      }
    }
  }

  // `visible` counts from the tile's first key.
  __device__ void scale_and_mask(float scale, int lower, KeyRange visible) {
    const bool sees_all = visible.first <= 0 && visible.end >= Tiling::kKeys;
#pragma unroll
    for (int i = 0; i < 2 * kScoreTiles; ++i) scores[i / 2][2 * lower + i % 2] *= scale;
    if (sees_all) return;
#pragma unroll
    for (int i = 0; i < 2 * kScoreTiles; ++i) {
      const int key = first_key() + i / 2 * 8 + i % 2;
      if (key < visible.first || key >= visible.end) scores[i / 2][2 * lower + i % 2] = -INFINITY;
    }
  }

  // `bias` is a head's entry for a distance of 0. `distance` is that of the tile's first key.
  __device__ void add_bias(int lower, const float* bias, int reach, int distance) {
#pragma unroll
    for (int i = 0; i < 2 * kScoreTiles; ++i) {
      const int key = first_key() + i / 2 * 8 + i % 2;
      scores[i / 2][2 * lower + i % 2] += bias[min(max(distance + key, -reach), reach)] * kLog2E;
    }
  }

  // Combines a number for each row over all lanes and warps of the band. It is a block barrier.
  template <typename Combine>
  __device__ void across_band(float (&values)[2], Combine combine) const {
    auto* exchange = reinterpret_cast<float*>(shared_memory<std::byte>() + Tiling::kExchangeAt);
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      values[lower] = warp_reduce<4>(values[lower], combine);
      if (Tiling::kParts > 1 && lane_index() % 4 == 0) {
        exchange[row(lower) * Tiling::kParts + part] = values[lower];
      }
    }
    __syncthreads();
#pragma unroll
    for (int lower = 0; lower < 2 && Tiling::kParts > 1; ++lower) {
      const float* all = exchange + row(lower) * Tiling::kParts;
      values[lower] = all[0];
#pragma unroll
      for (int i = 1; i < Tiling::kParts; ++i) values[lower] = combine(values[lower], all[i]);
    }
  }

  __device__ void find_peaks(float (&found)[2]) const {
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      found[lower] = peaks[lower];
#pragma unroll
      for (const auto& tile : scores) {
        found[lower] = fmaxf(found[lower], fmaxf(tile[2 * lower], tile[2 * lower + 1]));
      }
    }
    across_band(found, Max());
  }

  // Turns scores into weights under the new peaks, and brings the sums so far down to them.
  __device__ void weigh(const float (&new_peaks)[2]) {
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      const float fading = power_of_two(peaks[lower] - new_peaks[lower]);
      peaks[lower] = new_peaks[lower];
      totals[lower] *= fading;
      if (__any_sync(kAllLanes, fading != 1)) {  // deep in a context, seldom
#pragma unroll
        for (int i = 0; i < 2 * kSumTiles; ++i) sums[i / 2][2 * lower + i % 2] *= fading;
      }
#pragma unroll
      for (int tile = 0; tile < kScoreTiles; ++tile) {
        float* pair = scores[tile] + 2 * lower;
        pair[0] = power_of_two(pair[0] - peaks[lower]);
        pair[1] = power_of_two(pair[1] - peaks[lower]);
        totals[lower] += pair[0] + pair[1];
        if constexpr (Tiling::kParts > 1) {
          const int at = row(lower) * Tiling::kWeightRowBytes + 2 * (first_key() + 8 * tile);
          *reinterpret_cast<uint32_t*>(shared_memory<std::byte>() + Tiling::kWeightsAt + at) =
              narrow_pair(pair[0], pair[1]);
        }
      }
    }
  }

  __device__ void add_values(uint32_t weights, uint32_t values) {
#pragma unroll
    for (int key = 0; key < Tiling::kKeys; key += 16) {
      uint32_t a[4];
      if constexpr (Tiling::kParts > 1) {
        load_matrices(a, weights + (first_row + lane_index() % 16) * Tiling::kWeightRowBytes +
                             2 * key + lane_index() / 16 * 16);
      } else {
#pragma unroll
        for (int i = 0; i < 4; ++i) {
          const float* pair = scores[key / 8 + i / 2] + i % 2 * 2;
          a[i] = narrow_pair(pair[0], pair[1]);
        }
      }
#pragma unroll
      for (int tile = 0; tile < kSumTiles; tile += 2) {
        uint32_t b[4];
        load_matrices<true>(b, values + key * Tiling::kRowBytes +
                                   Tiling::piece_at(lane_index() % 16,
                                                    part * kSumTiles + tile + lane_index() / 16));
        multiply_add(sums[tile], a, b[0], b[1]);
        multiply_add(sums[tile + 1], a, b[2], b[3]);
      }
    }
  }

  __device__ void finish() { across_band(totals, Sum()); }

  // Writes a row's weighted mean of the values. `out` is aligned to two floats.
  __device__ void write(int lower, float* out, int value_dim) const {
    const float share = totals[lower] == 0 ? 0 : 1 / totals[lower];
#pragma unroll
    for (int tile = 0; tile < kSumTiles; ++tile) {
      const int channel = first_channel() + 8 * tile;
      if (channel >= value_dim) break;
      *reinterpret_cast<float2*>(out + channel) = {sums[tile][2 * lower] * share,
                                                   sums[tile][2 * lower + 1] * share};
    }
  }
};

}  // namespace hf2q::cuda
