// The bias and the sinks that each token sets for itself. Both come from the kernel's inputs.
#pragma once

#include "backends/cuda/kernels/attention/attention_band.cuh"

namespace hf2q::cuda {

// The sink starts a row's softmax, as a key with no value.
template <typename Tiling>
__device__ void start_with_dynamic_sinks(const QueryTile& queries, Band<Tiling>& band) {
#pragma unroll
  for (int lower = 0; lower < 2; ++lower) {
    const int row = band.row(lower);
    if (!queries.has(row)) continue;
    const float* sinks =
        queries.task.dynamic_bias.sinks.row(queries.first_row + queries.token(row));
    band.start_at_sink(lower, sinks[queries.head(row)]);
  }
}

// To one of a lane's rows, whose query comes `back` tokens after the tile's first key.
template <typename Tiling>
__device__ void add_dynamic_bias(const QueryTile& queries, int lower, int back,
                                 Band<Tiling>& band) {
  const TokenBias& bias = queries.task.dynamic_bias;
  if (back >= bias.extent + Tiling::kKeys) return;
  const int row = band.row(lower);
  const float* state =
      bias.states.row(queries.first_row + queries.token(row)) + queries.head(row) * bias.rank;
#pragma unroll 1
  for (int r = 0; r < bias.rank; r += 4) {
    const float4 quad = load_quad(state, r, bias.rank) * kLog2E;
    band.add_bias(lower, [&](int key) {
      const int nearest = min(max(back - key, 0), bias.extent - 1);
      const float term = dot(
          quad, __ldg(reinterpret_cast<const float4*>(bias.profiles + nearest * bias.rank + r)));
      return back - key == nearest ? term : 0;
    });
  }
}

}  // namespace hf2q::cuda
