// The gated residual's reads, writes and scores.
#include "backends/cuda/kernels/rowwise/quads.cuh"

namespace hf2q::cuda {
namespace {

struct ReadQuad {
  const StreamReading& op;
  Place place;

  __device__ float4 compute() const {
    float4 sum = {};
#pragma unroll 4
    for (int k = 0; k < op.count; ++k) {
      sum = map_quads([](float gate, float x, float old) { return fmaf(sigmoid(gate), x, old); },
                      place.load(op.gates.from_column(k * place.width)),
                      place.load(op.streams.from_column(k * place.width)), sum);
    }
    return sum;
  }
};

struct WriteQuad {
  const StreamWriting& op;
  Place place;

  __device__ float4 compute() const {
    const float4 old = op.streams ? place.load(op.streams) : float4{};
    const auto at = [&](int i, float stream) {
      const int channel = min(place.channel + i, place.width - 1);
      const float share = op.gain * sigmoid(op.gates.row(place.row)[channel / op.width]);
      return fmaf(share, op.x.row(place.row)[channel % op.width], stream);
    };
    return {at(0, old.x), at(1, old.y), at(2, old.z), at(3, old.w)};
  }
};

// A block takes one stream of one row.
__global__ void score_streams(const __grid_constant__ QuadLaunch<StreamScoring> all) {
  let_next_kernel_start();
  await_inputs();
  if (blockIdx.x >= *all.target.rows.actual) return;
  const StreamScoring& op = all.op;
  const float* key = op.keys.row(blockIdx.x) + blockIdx.y * op.width;
  const float* query = op.queries.row(blockIdx.x) + blockIdx.y * op.width;
  float sum = 0;
#pragma unroll 4
  for (int i = threadIdx.x; i < op.width; i += kQuadThreads) sum = fmaf(key[i], query[i], sum);
  const float score = block_reduce(sum, Sum()) * rsqrtf(op.width);
  // The comparison lets a NaN through.
  const float size =
      sqrtf(fabsf(score) < StreamScore::kLeastScore ? StreamScore::kLeastScore : fabsf(score));
  if (threadIdx.x == 0)
    all.target.out.row(blockIdx.x)[blockIdx.y] = score == 0 ? 0 : copysignf(size, score);
}

}  // namespace

void enqueue(Queue& queue, const StreamReading& op, const Target& target) {
  enqueue_quads<ReadQuad>(queue, op, target);
}
void enqueue(Queue& queue, const StreamWriting& op, const Target& target) {
  enqueue_quads<WriteQuad>(queue, op, target);
}
void enqueue(Queue& queue, const StreamScoring& op, const Target& target) {
  launch(queue, score_streams, dim3(target.rows.maximum, target.width), kQuadThreads, 0,
         QuadLaunch<StreamScoring>{op, target});
}

}  // namespace hf2q::cuda
