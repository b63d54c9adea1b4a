// A row of logits, as one block reads it: in batches, of which each thread takes four quads.
#pragma once

#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {

constexpr int kLogitThreads = 1024;

// Unlike fmaxf, it lets a NaN through.
__device__ inline float largest(float4 quad) {
  const auto larger = [](float a, float b) {
    asm("max.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return a;
  };
  return larger(larger(quad.x, quad.y), larger(quad.z, quad.w));
}

struct Logits {
  static constexpr int kBatchQuads = 4;
  static constexpr int kBatchTokens = 4 * kBatchQuads * kLogitThreads;

  const float* values;
  int count;

  __device__ int batches() const { return ceil_div(count, kBatchTokens); }

  // Tokens past the last come with -infinity.
  __device__ float4 quad_at(Token first) const {
    const auto at = [&](int i) { return first + i < count ? values[first + i] : -INFINITY; };
    return {at(0), at(1), at(2), at(3)};
  }

  // Calls visit(first token, quad), in rising order.
  template <typename Visit>
  __device__ void each_quad_of(int batch, Visit visit) const {
    const auto token = [&](int i) {
      return batch * kBatchTokens + 4 * (i * kLogitThreads + static_cast<int>(threadIdx.x));
    };
    float4 quads[kBatchQuads];
    if ((batch + 1) * kBatchTokens <= count && is_quad_aligned(values)) {
#pragma unroll
      for (int i = 0; i < kBatchQuads; ++i)
        quads[i] = *reinterpret_cast<const float4*>(values + token(i));
    } else {
#pragma unroll
      for (int i = 0; i < kBatchQuads; ++i) quads[i] = quad_at(token(i));
    }
#pragma unroll
    for (int i = 0; i < kBatchQuads; ++i) visit(token(i), quads[i]);
  }

  template <typename Visit>
  __device__ void each_quad(Visit visit) const {
    for (int batch = 0; batch < batches(); ++batch) each_quad_of(batch, visit);
  }

  // Calls visit(token, logit).
  template <typename Visit>
  __device__ void each(Visit visit) const {
    each_quad([&](Token first, float4 quad) {
      visit(first, quad.x);
      visit(first + 1, quad.y);
      visit(first + 2, quad.z);
      visit(first + 3, quad.w);
    });
  }
};

}  // namespace hf2q::cuda
