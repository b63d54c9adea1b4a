// Clips the length of each head.
#include "backends/cuda/kernels/rowwise/quads.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kLanesPerHead = 8;
constexpr int kHeadsPerBlock = kQuadThreads / kLanesPerHead;

__global__ void clip_heads(const __grid_constant__ QuadLaunch<Clipping> all) {
  let_next_kernel_start();
  await_inputs();
  if (blockIdx.x >= *all.target.rows.actual) return;
  const Clipping& op = all.op;
  const int first = (blockIdx.y * kHeadsPerBlock + threadIdx.x / kLanesPerHead) * op.width;
  const int end = min(first + op.width, all.target.width);
  const int start = first + threadIdx.x % kLanesPerHead * 4;
  const auto weighted = [&](int channel) {
    const float4 x = load_quad(op.x.row(blockIdx.x), channel, end);
    return op.weight != nullptr ? x * load_quad(op.weight, channel, end) : x;
  };
  float squares = 0;
#pragma unroll 4
  for (int channel = start; channel < end; channel += 4 * kLanesPerHead) {
    const float4 x = weighted(channel);
    squares += dot(x, x);
  }
  const float length = sqrtf(warp_reduce<kLanesPerHead>(squares, Sum()));
  const float ratio = (op.places[blockIdx.x].past + 1.0F) / op.log_scale.floor;
  const float factor = fminf(op.limit / (length + L2Clip::kEpsilon), 1) *
                       (1 + op.log_scale.gain * logf(fmaxf(ratio, 1)));
#pragma unroll 4
  for (int channel = start; channel < end; channel += 4 * kLanesPerHead)
    store_quad(all.target.out.row(blockIdx.x), channel, end, weighted(channel) * factor);
}

}  // namespace

void enqueue(Queue& queue, const Clipping& op, const Target& target) {
  launch(queue, clip_heads,
         dim3(target.rows.maximum, ceil_div(target.width / op.width, kHeadsPerBlock)), kQuadThreads,
         0, QuadLaunch<Clipping>{op, target});
}

}  // namespace hf2q::cuda
