// What a layer takes from the layers before it: attention over depth, and the blend of a message.
#include "backends/cuda/kernels/rowwise/quads.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kDepthThreads = 256;

// A block takes one query of one row. Each warp scores a source, and then all threads sum them.
__global__ void __launch_bounds__(kDepthThreads)
    attend_over_depth(const __grid_constant__ QuadLaunch<DepthAttention> all) {
  __shared__ float scales[DepthAttend::kMaxSources];
  __shared__ float scores[DepthAttend::kMaxSources];
  let_next_kernel_start();
  await_inputs();
  if (blockIdx.x >= *all.target.rows.actual) return;
  const DepthAttention& op = all.op;
  const auto source = [&](int s) {
    return s + 1 < op.sources ? op.blocks.row(blockIdx.x) + s * op.width
                              : op.current.row(blockIdx.x);
  };
  const float* query = op.queries + blockIdx.y * op.width;
  for (int s = warp_index(); s < op.sources; s += kDepthThreads / kWarp) {
    float squares = 0;
    float product = 0;
#pragma unroll 6
    for (int channel = 4 * lane_index(); channel < op.width; channel += 4 * kWarp) {
      const float4 x = load_quad(source(s), channel, op.width);
      squares += dot(x, x);
      product += dot(x, load_quad(query, channel, op.width));
    }
    const float scale = rsqrtf(warp_reduce(squares, Sum()) / op.width + op.epsilon);
    const float score = warp_reduce(product, Sum()) * scale * rsqrtf(op.width);
    if (lane_index() == 0) {
      scales[s] = scale;
      scores[s] = score;
    }
  }
  __syncthreads();

  float highest = scores[0];
  for (int s = 1; s < op.sources; ++s) highest = fmaxf(highest, scores[s]);
  float* out = all.target.out.row(blockIdx.x) + blockIdx.y * op.width;
  for (int channel = 4 * threadIdx.x; channel < op.width; channel += 4 * kDepthThreads) {
    float4 sum = {};
    float total = 0;
#pragma unroll 4
    for (int s = 0; s < op.sources; ++s) {
      const float weight = __expf(scores[s] - highest);
      total += weight;
      sum = sum + load_quad(source(s), channel, op.width) * (weight * scales[s]);
    }
    store_quad(out, channel, op.width, sum * (1 / total));
  }
}

struct BlendQuad {
  const Blending& op;
  Place place;

  __device__ float4 compute() const {
    const auto blend = [](float x, float message, float forget, float gain) {
      return fmaf(tanhf(gain), message, (1 - tanhf(forget)) * x);
    };
    return map_quads(blend, place.load(op.x), place.load(op.message), place.load(op.forget),
                     place.load(op.gain));
  }
};

}  // namespace

void enqueue(Queue& queue, const DepthAttention& op, const Target& target) {
  launch(queue, attend_over_depth, dim3(target.rows.maximum, target.width / op.width),
         kDepthThreads, 0, QuadLaunch<DepthAttention>{op, target});
}

void enqueue(Queue& queue, const Blending& op, const Target& target) {
  enqueue_quads<BlendQuad>(queue, op, target);
}

}  // namespace hf2q::cuda
