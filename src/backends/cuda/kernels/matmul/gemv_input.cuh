// How a block of a GEMV brings x into shared memory, and takes its norm.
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
  Octet x = {};
  Octet norm_weight = {{1, 1, 1, 1}, {1, 1, 1, 1}};
  float expert_weight = 1;

  __device__ int column() const { return step * kStepColumns + 8 * lane_index(); }

  __device__ void load(const GemvJob& job, Floats input, int item) {
    const GemvPlan& plan = job.plan;
    row = item / plan.steps;
    step = item % plan.steps;
    if (job.has_x_per_stream()) expert_weight = plan.choices.weights.row(job.instance)[row];
    if (column() >= plan.output.weight.columns) return;
    x = *reinterpret_cast<const Octet*>(input.row(job.x_row(row)) + column());
    if (plan.input.norm_weight == nullptr) return;
    norm_weight = *reinterpret_cast<const Octet*>(plan.input.norm_weight + column());
  }

  // The step has a scale of its own, and the norm's factor is left for the end, so that no warp
  // waits for another.
  __device__ void narrow(const GemvJob& job) const {
    const GemvPlan& plan = job.plan;
    const float squares = plan.input.normalize ? warp_reduce(x.squares(), Sum()) : 0;
    float4 low = x.low * norm_weight.low;
    float4 high = x.high * norm_weight.high;
    const HalfRange range(__uint_as_float(
        __reduce_max_sync(kAllLanes, __float_as_uint(fmaxf(peak(low), peak(high))))));
    low = low * range.into;
    high = high * range.into;
    const auto write = [&](int at, uint2 first, uint2 second) {
      *reinterpret_cast<uint4*>(job.narrowed(row) + at + 2 * column()) = {first.x, first.y,
                                                                          second.x, second.y};
    };
    write(0, narrow_quad(low), narrow_quad(high));
    if (plan.remainders_at > 0)
      write(plan.remainders_at, narrow_remainders(low), narrow_remainders(high));
    if (lane_index() == 0) job.statistics(row)[step] = {range.back * expert_weight, squares};
  }
};

__device__ inline void narrow_input(const GemvJob& job) {
  const GemvPlan& plan = job.plan;
  const int items = (job.has_x_per_stream() ? plan.streams : job.tokens) * plan.steps.value;
  const Floats input = job.x();
  if (warp_index() >= items) return;
  InputStep current;
  current.load(job, input, warp_index());
#pragma unroll 1
  for (int item = warp_index() + kGemvWarps; item < items + kGemvWarps; item += 2 * kGemvWarps) {
    InputStep second;
    InputStep third;
    if (item < items) second.load(job, input, item);
    if (item + kGemvWarps < items) third.load(job, input, item + kGemvWarps);
    current.narrow(job);
    if (item < items) second.narrow(job);
    current = third;
  }
}

// By a whole warp.
__device__ inline float norm_factor(const GemvJob& job, int token) {
  const GemvPlan& plan = job.plan;
  if (!plan.input.normalize) return 1;
  float squares = 0;
#pragma unroll 1
  for (int step = lane_index(); step < plan.steps.value; step += kWarp)
    squares += job.statistics(token)[step].squares;
  return rsqrtf(__fdividef(warp_reduce(squares, Sum()), plan.output.weight.columns) +
                plan.input.epsilon);
}

// The blocks of the matmul share out the columns. The last warps go first, since the first ones
// are writing results.
__device__ inline void write_normed(const GemvJob& job, const float* norm_factors) {
  const GemvPlan& plan = job.plan;
  const MatmulInput& input = plan.input;
  const int blocks = plan.instance_blocks.value;
#pragma unroll 1
  for (int item = job.first_tile / job.cut.tiles + (kGemvWarps - 1 - warp_index()) * blocks;
       item < job.tokens * plan.steps.value; item += kGemvWarps * blocks) {
    InputStep loaded;
    loaded.load(job, job.x(), item);
    if (loaded.column() >= plan.output.weight.columns) continue;
    const float factor = norm_factors[loaded.row];
    *reinterpret_cast<Octet*>(input.normed.row(job.token() + loaded.row) + loaded.column()) = {
        loaded.x.low * factor * loaded.norm_weight.low,
        loaded.x.high * factor * loaded.norm_weight.high};
  }
}

}  // namespace hf2q::cuda
