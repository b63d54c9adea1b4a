// How a block of a GEMV adds up what its warps leave, in a fixed order, and writes the results.
#pragma once

#include "backends/cuda/kernels/matmul/gemv_job.cuh"

namespace hf2q::cuda {

// Where a block sums over a token's experts, their biases are weighted as their results are.
__device__ inline float bias_of(const GemvJob& job, const float* biases, int row) {
  const auto of_stream = [&](int stream) {
    return biases[job.matrix(stream) * job.plan.output.weight.rows + row];
  };
  if (!job.plan.has_x_per_stream()) return of_stream(0);
  float sum = 0;
#pragma unroll 1
  for (int stream = 0; stream < job.plan.streams.value; ++stream) {
    sum += job.plan.choices.weights.row(job.outer)[stream] * of_stream(stream);
  }
  return sum;
}

// One value of `out`. Half a warp takes a tile for one token.
class GemvResult {
 public:
  // It needs no input yet.
  __device__ GemvResult(const GemvJob& job, int tokens, int item)
      : token_(item / job.plan.block_tiles) {
    if (token_ >= tokens) return;
    const GemvPlan& plan = job.plan;
    const int tile = item - token_ * plan.block_tiles.value;
    row_ = (job.first_tile + tile) * kTileRows + threadIdx.x % kTileRows;
    if (row_ >= plan.output.weight.rows) return;
    sums_ = job.sums(tile) + token_ * kTileRows + threadIdx.x % kTileRows;
  }

  __device__ void load(const GemvJob& job) {
    if (sums_ == nullptr) return;
    const MatmulOutput& output = job.plan.output;
    const auto& [first, second, gate] = output.addends;
    if (first) addends_[0] = *place_in(job, first);
    if (second) addends_[1] = *place_in(job, second);
    if (gate) gate_ = *gate.row(job.outer);
    if (output.bias != nullptr) bias_ = bias_of(job, output.bias, row_);
  }

  __device__ void write(const GemvJob& job, const float* norm_factors) const {
    if (sums_ == nullptr) return;
    const GemvPlan& plan = job.plan;
    const MatmulOutput& output = plan.output;
    const float factor = plan.input.normalize ? norm_factors[token_] : 1;
    const int warps = output.up ? plan.parts.value : plan.team_warps();
    float value = fmaf(factor, total(plan, 0, warps), bias_);
    if (output.is_gated()) {
      float up = output.up ? __fmul_rn(factor, total(plan, warps, warps)) : 1;
      // Few models have this bias, and loading it ahead would cost every GEMV a register.
      if (output.up_bias != nullptr) up += bias_of(job, output.up_bias, row_);
      value = apply_gating(output.gating, value, up);
    }
    *place_in(job, output.out) = fmaf(addends_[0], sigmoid(gate_), value) + addends_[1];
  }

 private:
  __device__ float* place_in(const GemvJob& job, const Floats& array) const {
    const GemvPlan& plan = job.plan;
    return array.data + static_cast<uint32_t>((job.at(plan.first_out_row) + token_) * array.stride +
                                              job.outer * plan.group_rows + row_);
  }

  // Of some warps of the team.
  __device__ float total(const GemvPlan& plan, int first, int count) const {
    constexpr int kBatch = 4;
    const int stride = plan.tokens * kTileRows;
    const float* sums = sums_ + first * stride;
    float total = 0;
#pragma unroll 1
    for (int warp = 0; warp < count; warp += kBatch, sums += kBatch * stride) {
      float parts[kBatch];
#pragma unroll
      for (int i = 0; i < kBatch; ++i) parts[i] = warp + i < count ? sums[i * stride] : 0;
      total += (parts[0] + parts[1]) + (parts[2] + parts[3]);
    }
    return total;
  }

  int token_;
  int row_ = 0;                  // of the matrix
  const float* sums_ = nullptr;  // null if there is no such value
  float bias_ = 0;
  float addends_[2] = {};
  float gate_ = INFINITY;
};

}  // namespace hf2q::cuda
