// What one block of a GEMV does, and each of its warps.
#pragma once

#include "backends/cuda/kernels/matmul/gemv_plan.h"
#include "backends/cuda/kernels/matmul/weight_ring.cuh"

namespace hf2q::cuda {

// Consecutive tiles of one instance.
struct GemvJob {
  const GemvPlan& plan;
  int instance;
  int first_tile = 0;
  int outer = instance / plan.inner_count;
  int inner = instance - outer * plan.inner_count.value;

  __device__ int at(Strides strides) const { return outer * strides.outer + inner * strides.inner; }
  __device__ int tiles() const { return min(plan.block_tiles.value, plan.tiles - first_tile); }
  __device__ int token() const { return at(plan.first_token); }

  __device__ int expert(int stream) const {
    return plan.choices.ids.data[at(plan.first_id) + (plan.has_x_per_stream() ? stream : 0)];
  }
  __device__ int matrix(int stream) const { return plan.is_dense() ? outer : expert(stream); }

  __device__ std::byte* staged() const { return plan.staged + instance * plan.staged_bytes(); }

  // [the team's warps, tokens, 16 rows].
  __device__ float* sums(int tile) const {
    return reinterpret_cast<float*>(shared_memory<std::byte>() + plan.sums_at) +
           tile * plan.team_warps() * plan.tokens * kTileRows;
  }
};

// The same columns of each tile that a warp's team takes.
struct TileSpans {
  WeightSpan span;
  int tiles = 0;  // of the block, from this one on
  int teams = 0;
  uint32_t stride = 0;

  __device__ WeightSpan next() {
    const WeightSpan current = {span.start, tiles > 0 ? span.bytes : 0, span.fetch_bytes};
    tiles -= teams;
    span.start += stride;
    return current;
  }
};

struct WarpRole {
  int team;  // a warp with no work has one that is past the tiles
  int stream;
  int part;
  int units;
  const Weights* weights;

  __device__ WarpRole(const GemvPlan& plan, int warp) {
    part = warp % plan.parts;
    stream = warp / plan.parts % plan.streams;
    team = warp / plan.parts / plan.streams;
    if (team >= plan.teams) team = plan.tiles;
    const int part_units = plan.part_steps.value * kStepUnits;
    units = min(part_units, plan.units - part * part_units);
    weights = stream == 1 && plan.output.up ? &plan.output.up : &plan.output.weight;
  }

  __device__ TileSpans spans(const GemvJob& job, int matrix) const {
    const GemvPlan& plan = job.plan;
    const int unit_bytes = weights->unit_bytes;
    const uint32_t tile_bytes = plan.units * unit_bytes;
    const uint32_t tile = matrix * plan.tiles + job.first_tile + team;
    const uint32_t skipped = part * plan.part_steps.value * kStepUnits * unit_bytes;
    return {{weights->data + skipped + uint64_t{tile} * tile_bytes, units * unit_bytes,
             fetch_bytes(unit_bytes)},
            job.tiles() - team,
            plan.teams,
            plan.teams * tile_bytes};
  }
};

}  // namespace hf2q::cuda
