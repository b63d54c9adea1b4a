// How a GEMV narrows x, brings it into shared memory, and takes its norm.
#pragma once

#include "backends/cuda/kernels/matmul/gemv_job.cuh"

namespace hf2q::cuda {

struct Octet {
  float4 low;
  float4 high;

  // The fused multiply-adds are spelt out. Left to choose, the compiler rounds differently in each
  // place where this is inlined, and a token's bits then depend on its place in the batch.
  __device__ float squares() const {
    const auto of = [](float4 a) {
      return fmaf(a.x, a.x, fmaf(a.y, a.y, fmaf(a.z, a.z, __fmul_rn(a.w, a.w))));
    };
    return of(low) + of(high);
  }
};

// One step of one row of x, of which each lane has eight columns.
struct InputStep {
  int row;
  int step;
  const Octet* source = nullptr;
  Octet x = {};
  Octet norm_weight = {{1, 1, 1, 1}, {1, 1, 1, 1}};
  float expert_weight = 1;

  // It needs no input yet. A dense matmul reads rows that the step may not have, since asking first
  // would take longer.
  __device__ InputStep(const GemvJob& job, int item)
      : row(item / job.plan.steps), step(item % job.plan.steps) {
    const GemvPlan& plan = job.plan;
    if (row >= plan.x_rows || column() >= plan.output.weight.columns) return;
    const int own = plan.is_dense() ? min(row, plan.rows.maximum - 1 - job.token()) : row;
    const uint32_t at = job.at(plan.first_x) + own * plan.input.x.stride + column();
    source = reinterpret_cast<const Octet*>(plan.input.x.data + at);
    if (plan.input.norm_weight == nullptr) return;
    norm_weight = *reinterpret_cast<const Octet*>(plan.input.norm_weight + column());
  }

  __device__ int column() const { return step * kStepColumns + 8 * lane_index(); }

  __device__ void load(const GemvJob& job) {
    if (source == nullptr) return;
    x = *source;
    if (job.plan.has_x_per_stream()) expert_weight = job.plan.choices.weights.row(job.outer)[row];
  }

  // The step has a scale of its own, and the norm's factor is left for the end, so that no warp
  // waits for another.
  __device__ void narrow(const GemvPlan& plan, std::byte* to) const {
    float4 low = x.low * norm_weight.low;
    float4 high = x.high * norm_weight.high;
    const HalfRange range(__uint_as_float(
        __reduce_max_sync(kAllLanes, __float_as_uint(fmaxf(peak(low), peak(high))))));
    const float squares = plan.input.normalize ? warp_reduce(x.squares(), Sum()) : 0;
    low = low * range.into;
    high = high * range.into;
    auto* statistics = reinterpret_cast<StepStatistics*>(to);
    const auto write = [&](int plane, uint2 first, uint2 second) {
      reinterpret_cast<uint4*>(statistics + 1)[plane * kWarp + lane_index()] = {first.x, first.y,
                                                                                second.x, second.y};
    };
    write(0, narrow_quad(low), narrow_quad(high));
    if (plan.x_row_bytes > 4 * kStepColumns)
      write(1, narrow_remainders(low), narrow_remainders(high));
    if (lane_index() == 0) *statistics = {range.back * expert_weight, squares};
  }

  __device__ void narrow_for_block(const GemvPlan& plan) const {
    if (row >= plan.x_rows) return;
    narrow(plan, shared_memory<std::byte>() + step * plan.x_step_stride + row * plan.x_row_bytes);
  }
};

// Narrows a warp's share of x, of which it has loaded the first step. It waits for several at once.
__device__ inline void narrow_input(const GemvJob& job, InputStep first, int warp) {
  const GemvPlan& plan = job.plan;
  const int items = plan.x_rows * plan.steps.value;
  if (warp + kGemvWarps >= items) return first.narrow_for_block(plan);
#pragma unroll 1
  for (int item = warp + kGemvWarps; item < items + kGemvWarps; item += 2 * kGemvWarps) {
    InputStep second(job, item);
    second.load(job);
    InputStep third(job, item + kGemvWarps);
    third.load(job);
    first.narrow_for_block(plan);
    second.narrow_for_block(plan);
    first = third;
  }
}

// Within narrowed x.
__device__ inline int place_of(const GemvPlan& plan, int row, int step) {
  return step / plan.part_steps * plan.x_part_stride + step % plan.part_steps * plan.x_step_stride +
         row * plan.x_row_bytes;
}

// The two buffers through which staged x passes. Turns count the phases of all of a team's tiles.
// If there are no more than two phases, they stay where they are.
struct InputBuffers {
  const GemvJob& job;
  uint32_t barriers;

  __device__ bool cycles() const { return job.plan.phases > 2; }
  __device__ int offset(int turn) const {
    return turn % 2 * job.plan.phase_steps * job.plan.x_step_stride;
  }
  __device__ Barrier filled(int turn) const { return {barriers + turn % 2 * 8}; }

  // By one warp, as is `fill`.
  __device__ void set_up() const {
    if (lane_index() < 2) filled(lane_index()).expect(kArrivalsPerCopy);
    publish_barriers();
    __syncwarp();
  }

  __device__ void fill(int turn, int phase) const {
    const GemvPlan& plan = job.plan;
    const int first = phase * plan.phase_steps;
    const int bytes = min(plan.phase_steps, plan.part_steps.value - first) * plan.x_step_stride;
    copy_span(shared_address(shared_memory<std::byte>()) + offset(turn),
              job.staged() + first * plan.x_step_stride, bytes, filled(turn));
    end_copies(bytes, filled(turn));
  }

  // Returns where the phase lies in shared memory.
  __device__ int acquire(int turn, int phase) const {
    if (job.plan.staged == nullptr) return 0;
    if (!cycles()) turn = phase;
    filled(turn).await(turn / 2);
    return offset(turn);
  }

  // By the whole block.
  __device__ void release(int turn, int phase, bool is_last_tile) const {
    if (!cycles()) return;
    const int wanted = phase + 2;
    const bool wraps = wanted >= job.plan.phases;
    if (wraps && is_last_tile) return;
    __syncthreads();
    if (warp_index() == kGemvWarps - 1) fill(turn + 2, wraps ? wanted - job.plan.phases : wanted);
  }
};

// By a whole warp.
__device__ inline float norm_factor(const GemvJob& job, int token) {
  const GemvPlan& plan = job.plan;
  const std::byte* narrowed = plan.staged != nullptr ? job.staged() : shared_memory<std::byte>();
  float squares = 0;
#pragma unroll 1
  for (int step = lane_index(); step < plan.steps.value; step += kWarp)
    squares +=
        reinterpret_cast<const StepStatistics*>(narrowed + place_of(plan, token, step))->squares;
  return rsqrtf(__fdividef(warp_reduce(squares, Sum()), plan.output.weight.columns) +
                plan.input.epsilon);
}

// The blocks of the matmul share out the columns. The last warps go first, since the first ones
// are writing results.
__device__ inline void write_normed(const GemvJob& job, int tokens, const float* norm_factors) {
  const GemvPlan& plan = job.plan;
  const int blocks = plan.instance_blocks.value;
#pragma unroll 1
  for (int item = job.first_tile / plan.block_tiles + (kGemvWarps - 1 - warp_index()) * blocks;
       item < tokens * plan.steps.value; item += kGemvWarps * blocks) {
    InputStep loaded(job, item);
    if (loaded.source == nullptr) continue;
    loaded.load(job);
    const float factor = norm_factors[loaded.row];
    *reinterpret_cast<Octet*>(plan.input.normed.row(job.token() + loaded.row) + loaded.column()) = {
        loaded.x.low * factor * loaded.norm_weight.low,
        loaded.x.high * factor * loaded.norm_weight.high};
  }
}

}  // namespace hf2q::cuda
