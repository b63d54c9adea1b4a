// How GEMMs are cut into jobs.
//
// An item is a run of slots times one tile of weights for each warp of a block; for a gated pair,
// half of the warps take each matrix. A job is a whole item, unless the last items would leave SMs
// idle. Each of those is split by its columns into pieces, whose sums a second kernel joins.
#pragma once

#include "backends/cuda/kernels/matmul/ring_plan.h"

namespace hf2q::cuda {

constexpr int kMaxGemmWarps = 16;

// With few slots, blocks are persistent, so that weights keep streaming from one job to the next.
constexpr int max_block_jobs(int run_slots) { return run_slots == kFewSlots ? 18 : 1; }

// For a block's lists of jobs, and its barriers.
constexpr int kGemmStaticBytes = 8 << 10;

// The ring of packed activations. A stage holds a step of few slots, or a unit of many.
constexpr int kActivationStageBytes = kManySlots * PackedActivations::kSlotBytes;
constexpr int kActivationAlignment = 1024;
constexpr int activation_stages(int run_slots) { return run_slots == kFewSlots ? 3 : kStepUnits; }

constexpr int activation_bytes(int run_slots) {
  return kActivationAlignment + activation_stages(run_slots) * kActivationStageBytes;
}

// A warp turns half of its sums at a time in shared memory, as rows of this many floats.
constexpr int kTurningStride = kTileRows + 4;
constexpr int turning_bytes(int run_slots) { return run_slots / 2 * kTurningStride * 4; }

// Of one matmul.
struct GemmCut {
  Divisor tile_blocks;  // of a group
  int whole_items = 0;  // they come first
  int split_items = 0;
  Divisor splits;
  int split_units = 0;
  int first_piece = 0;
  bool is_plain = false;  // its sums are its results, in whole tiles of aligned quads
};

struct GemmLaunch : Gemms {
  int warps = 0;
  Divisor runs;
  int job_ends[kMatmulsPerLaunch] = {};
  GemmCut cuts[kMatmulsPerLaunch];

  // Shared memory starts with the activations' ring. A block with one job turns its sums there.
  int turning_at = 0;
  WeightRingPlan ring;  // only for few slots

  constexpr bool is_sorted() const { return sorted.runs != nullptr; }

  // A power of two.
  constexpr int block_tiles(const MatmulOutput& matmul) const {
    return matmul.up ? warps / 2 : warps;
  }

  // A piece is [run_slots, this many] in Partials.
  constexpr int piece_width() const { return warps * kTileRows; }
  constexpr float* piece(int index) const {
    return partials.sums + index * run_slots * piece_width();
  }
};

void enqueue_few_slots(Queue& queue, const GemmLaunch& all, int blocks, int shared_bytes);
void enqueue_many_slots(Queue& queue, const GemmLaunch& all, int blocks, int shared_bytes);

// Does nothing if no item is split.
void enqueue_join(Queue& queue, const GemmLaunch& all);

}  // namespace hf2q::cuda
