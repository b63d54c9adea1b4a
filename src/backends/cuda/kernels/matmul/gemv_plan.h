// How GEMVs are cut into blocks. The host works out all that it can, since these
// kernels last only microseconds and every warp pays for each instruction of its set-up.
#pragma once

#include "backends/cuda/kernels/weights.h"

namespace hf2q::cuda {

constexpr int kGemvWarps = 16;

struct StepStatistics {
  float scale;  // of the narrowed values
  float squares;
};

// The size of a block's work, and what follows from it.
struct Cut {
  static constexpr int kMaxTileSums = 384;  // streams * tiles * tokens

  Divisor tiles;
  Divisor warp_steps;
  int tile_sums = 0;    // floats: [tokens, 16 rows]
  int stream_sums = 0;  // floats

  Cut() = default;
  constexpr Cut(int tile_count, int tokens, int steps, Divisor stream_warps)
      : tiles(tile_count),
        warp_steps((tile_count * steps + stream_warps.value - 1) / stream_warps),
        tile_sums(tokens * kTileRows),
        stream_sums((tile_count + stream_warps.value) * tile_sums) {}
};

// A block takes consecutive tiles of one instance: a batch of tokens for a group, a pair or a
// token, by the matmul's kind. It reads them from one stream of weights or several: gate and up,
// or a token's experts.
struct GemvPlan : Gemv {
  int streams = 1;
  int instances = 1;
  int tokens = 1;  // that an instance has at most
  int tiles = 0;
  int units = 0;
  Divisor steps;
  Divisor top_k;
  Divisor batches;  // of tokens, for each group
  Divisor stream_warps;
  Divisor instance_blocks;
  Cut cut;  // blocks cut sorted matmuls for themselves

  // Shared memory holds x, the statistics of each of its steps, and the partial sums.
  int remainders_at = 0;  // within a row of x; 0 unless a matrix is F32
  int x_row_bytes = 0;
  int statistics_at = 0;
  int sums_at = 0;
};

struct GemvLaunch {
  int lead_bytes = 0;
  int block_ends[kMatmulsPerLaunch] = {};
  GemvPlan plans[kMatmulsPerLaunch];
};

// See Driver::gemv_passes.
int gemv_passes(const Device& device, const Gemv& matmul);

void enqueue(Queue& queue, const GemvLaunch& all, int blocks, int shared_bytes);

}  // namespace hf2q::cuda
