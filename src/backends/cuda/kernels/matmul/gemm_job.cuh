// One job of a GEMM, and what its block and each warp read for it.
#pragma once

#include "backends/cuda/kernels/matmul/activation_ring.cuh"
#include "backends/cuda/kernels/matmul/weight_ring.cuh"

namespace hf2q::cuda {

// Warps multiply in groups of this many.
constexpr int kGroupWarps = 4;

struct GemmJob {
  int index;  // of its matmul
  int group;
  int matrix;
  int first_slot;
  int slots;
  int first_tile;
  int first_unit;
  int units;  // 0 if there is no such job
  int piece;  // negative for a whole item

  // What follows from those, and would take each warp a long chain of loads to find. Arrays of two
  // are for the matrix and its `up`.
  int16_t block_tiles;
  int16_t tiles;     // that the matrix has of them
  float* plain_out;  // if sums are written as they are, where its first tile's go for row 0 of x
  int plain_stride;
  float factors[2];  // for all of a warp's sums
  DType types[2];
  bool is_split;   // into halves and remainders
  bool is_paired;  // a result needs two warps' sums

  // The Narrowing before a GEMM lets it start only once the pairs are sorted.
  __device__ static GemmJob at(const GemmLaunch& all, int number) {
    if (number >= all.job_ends[kMatmulsPerLaunch - 1]) return {};
    GemmJob job = {.piece = -1};
#pragma unroll
    for (const int end : all.job_ends) job.index += number >= end;
    const GemmCut& cut = all.cuts[job.index];
    const MatmulOutput& matmul = all.matmuls[job.index];
    int item = number - (job.index > 0 ? all.job_ends[job.index - 1] : 0);
    job.units = matmul.weight.units();
    if (const int piece = item - cut.whole_items; piece >= 0) {
      item = cut.whole_items + piece / cut.splits;
      job.piece = cut.first_piece + piece;
      job.first_unit = piece % cut.splits * cut.split_units;
      job.units = min(cut.split_units, job.units - job.first_unit);
    }

    // Neighbouring jobs share whichever operand is too large for L2.
    const int block = all.is_sorted() ? item : item / all.runs;
    job.first_tile = block % cut.tile_blocks * all.block_tiles(matmul);
    if (all.is_sorted()) {
      const SlotRun& run = all.sorted.runs[block / cut.tile_blocks];
      job.matrix = __ldcg(&run.matrix);
      job.first_slot = __ldcg(&run.first);
      job.slots = __ldcg(&run.count);
      if (job.slots <= 0) return {};
    } else {
      job.matrix = job.group = block / cut.tile_blocks;
      job.first_slot = item % all.runs * all.run_slots;
      job.slots = min(all.run_slots, *all.rows.actual - job.first_slot);
    }
    job.derive(all);
    return job;
  }

  __device__ void derive(const GemmLaunch& all) {
    const MatmulOutput& own = matmul(all);
    block_tiles = all.block_tiles(own);
    tiles = min(own.weight.tiles() - first_tile, block_tiles);
    if (piece >= 0) {
      plain_stride = all.piece_width();
      plain_out = all.piece(piece) - first_slot * plain_stride;
    } else if (all.cuts[index].is_plain) {
      plain_stride = own.out.stride;
      plain_out = own.out.data + group * own.weight.rows + first_tile * kTileRows;
    }
#pragma unroll
    for (int i = 0; i < 2; ++i) {
      const Weights& weights = i == 0 ? own.weight : own.up;
      factors[i] = weights.factors != nullptr ? weights.factors[matrix] : 1;
      types[i] = weights.type;
    }
    is_split = own.is_all_f32();
    is_paired = piece < 0 && own.up;
  }

  __device__ const MatmulOutput& matmul(const GemmLaunch& all) const { return all.matmuls[index]; }

  __device__ int side(int warp) const { return warp >= block_tiles; }
  __device__ int own_tile(int warp) const { return warp & (block_tiles - 1); }

  __device__ const Weights& weights(const GemmLaunch& all, int warp) const {
    return side(warp) == 0 ? matmul(all).weight : matmul(all).up;
  }

  // A warp past the last tile repeats it, unless its whole group is.
  __device__ bool employs(int warp) const {
    return own_tile(warp / kGroupWarps * kGroupWarps) < tiles;
  }

  __device__ WeightSpan weight_span(const GemmLaunch& all, int warp) const {
    const Weights& own = weights(all, warp);
    return {
        own.tile(matrix, first_tile + min(own_tile(warp), tiles - 1)) + first_unit * own.unit_bytes,
        units * own.unit_bytes, fetch_bytes(own.unit_bytes)};
  }

  // With F32 weights, each unit is followed by its remainders.
  __device__ ActivationSpan activation_span(const GemmLaunch& all) const {
    constexpr int kSlotBytes = PackedActivations::kSlotBytes;
    const PackedActivations& x = all.packed_x;
    const int stride = x.slots * kSlotBytes;
    const int64_t unit = group * matmul(all).weight.units() + first_unit;
    return {.start = x.data + unit * stride + first_slot * kSlotBytes,
            .units = is_split ? 2 * units : units,
            .bytes = round_up(max(slots, 1), PackedActivations::kSlotAlignment) * kSlotBytes,
            .stride = is_split ? x.remainder_units * stride : stride,
            .two_strides = is_split ? stride : 2 * stride};
  }
};

}  // namespace hf2q::cuda
