// A block takes one row, and reads it three times: for its mean, its variance and the result.
#include "backends/cuda/kernels/rowwise/quads.cuh"

namespace hf2q::cuda {
namespace {

__global__ void normalize_rows(const __grid_constant__ QuadLaunch<LayerNormArgs> all) {
  let_next_kernel_start();
  await_inputs();
  if (blockIdx.x >= *all.target.rows.actual) return;
  const LayerNormArgs& op = all.op;
  const int width = all.target.width;
  const float* x = op.x.row(blockIdx.x);
  const auto mean_of = [&](auto term) {
    float sum = 0;
    for (int i = threadIdx.x; i < width; i += kQuadThreads) sum += term(x[i]);
    return block_reduce(sum, Sum()) / width;
  };
  const float mean = mean_of([](float value) { return value; });
  const float variance = mean_of([=](float value) { return (value - mean) * (value - mean); });
  const float scale = rsqrtf(variance + op.epsilon);
  float* out = all.target.out.row(blockIdx.x);
  for (int i = threadIdx.x; i < width; i += kQuadThreads) {
    out[i] = (x[i] - mean) * scale * op.weight[i] + (op.bias != nullptr ? op.bias[i] : 0);
  }
}

}  // namespace

void enqueue(Queue& queue, const LayerNormArgs& op, const Target& target) {
  launch(queue, normalize_rows, target.rows.maximum, kQuadThreads, 0,
         QuadLaunch<LayerNormArgs>{op, target});
}

}  // namespace hf2q::cuda
