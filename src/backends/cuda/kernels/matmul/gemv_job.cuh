// What one block of a GEMV does, and each of its warps.
#pragma once

#include "backends/cuda/kernels/common.cuh"
#include "backends/cuda/kernels/matmul/gemv_plan.h"

namespace hf2q::cuda {

using Kind = Gemv::Kind;

// Consecutive tiles of one instance, or of one run of sorted pairs.
struct GemvJob {
  const GemvPlan& plan;
  const Cut& cut;
  int instance;  // for a run, its expert
  int tokens;    // none if the step has no such row
  int first_tile;
  int tiles;
  bool is_sorted = false;
  const int32_t* pairs = nullptr;  // of a run

  __device__ int group() const { return instance / plan.batches; }

  // The first of its tokens.
  __device__ int token() const {
    if (plan.kind == Kind::kDense) return instance % plan.batches * plan.tokens;
    return plan.kind == Kind::kIntoExperts ? instance / plan.top_k : instance;
  }

  __device__ int matrix(int stream) const {
    if (is_sorted) return instance;
    if (plan.kind == Kind::kDense) return group();
    return plan.choices.ids.row(
        token())[plan.kind == Kind::kIntoExperts ? instance % plan.top_k : stream];
  }

  __device__ bool has_x_per_stream() const {
    return !is_sorted && plan.kind == Kind::kOutOfExperts;
  }

  // The rows of x, unless they are those of a run.
  __device__ Floats x() const {
    const Floats& all = plan.input.x;
    if (is_sorted) return all;
    if (plan.kind == Kind::kDense)
      return {all.row(token()) + group() * plan.input.group_stride, all.stride};
    return {all.row(has_x_per_stream() ? instance * plan.streams : token()), all.stride};
  }

  __device__ int x_row(int row) const {
    if (!is_sorted) return row;
    return plan.kind == Kind::kSortedInto ? pairs[row] / plan.top_k : pairs[row];
  }

  __device__ std::byte* narrowed(int row) const {
    return shared_memory<std::byte>() + row * plan.x_row_bytes;
  }

  __device__ StepStatistics* statistics(int row) const {
    return reinterpret_cast<StepStatistics*>(shared_memory<std::byte>() + plan.statistics_at) +
           row * plan.steps.value;
  }

  // [tokens, 16 rows]. No two (tile, warp) that meet have the same sum of the two.
  __device__ float* sums(int stream, int tile, int warp) const {
    return reinterpret_cast<float*>(shared_memory<std::byte>() + plan.sums_at) +
           stream * cut.stream_sums + (tile + warp) * cut.tile_sums;
  }
};

// One warp's steps, numbered through the block's tiles.
struct WarpRun {
  int stream;
  int warp;  // within the stream
  int first;
  int end;
  const Weights* weights;
  const std::byte* start = nullptr;
  int bytes = 0;

  __device__ explicit WarpRun(const GemvJob& job) {
    const GemvPlan& plan = job.plan;
    stream = warp_index() / plan.stream_warps;
    warp = warp_index() % plan.stream_warps;
    first = warp * job.cut.warp_steps.value;
    end = stream < plan.streams
              ? min(first + job.cut.warp_steps.value, job.tiles * plan.steps.value)
              : 0;
    weights = stream == 1 && plan.output.up ? &plan.output.up : &plan.output.weight;
  }

  __device__ void locate(const GemvJob& job, int matrix, int lead_bytes) {
    if (end <= first) return;
    const GemvPlan& plan = job.plan;
    const auto unit_at = [&](int step) {
      return step / plan.steps * plan.units + step % plan.steps * kStepUnits;
    };
    const int64_t tile = int64_t{matrix} * plan.tiles + job.first_tile;
    start = weights->data + (tile * plan.units + unit_at(first)) * weights->unit_bytes;
    bytes = (unit_at(end) - unit_at(first)) * weights->unit_bytes;
    prefetch_once(start, min(bytes, lead_bytes));
  }
};

}  // namespace hf2q::cuda
