// The ops that only drafters have.
#include "backends/cuda/kernels/rank.cuh"
#include "backends/cuda/kernels/rowwise/quads.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kKeepingThreads = 1024;

// A block takes one row. Most logits share their first byte, and counting them all would queue up
// on one counter. But the threads' own maxima give a floor that few logits pass.
__global__ void __launch_bounds__(kKeepingThreads)
    keep_largest_logits(const __grid_constant__ QuadLaunch<Keeping> all) {
  let_next_kernel_start();
  await_inputs();
  if (blockIdx.x >= *all.target.rows.actual) return;
  const int width = all.target.width;
  const int count = all.op.count;
  const float* x = all.op.x.row(blockIdx.x);
  const auto each = [&](auto visit) {
#pragma unroll 8
    for (int i = threadIdx.x; i < width; i += kKeepingThreads) visit(i, x[i]);
  };
  uint32_t own = 0;
  each([&](int, float value) { own = max(own, ordered_bits(value)); });
  const uint32_t floor =
      count > kKeepingThreads ? 0 : kth_largest(count, [&](auto visit) { visit(own); }).key;
  const float least = from_ordered_bits(kth_largest(count, [&](auto visit) {
                                          if (own < floor) return;
                                          each([&](int, float value) {
                                            if (ordered_bits(value) >= floor)
                                              visit(ordered_bits(value));
                                          });
                                        }).key);
  float* out = all.target.out.row(blockIdx.x);
  each([&](int i, float value) { out[i] = value < least ? kExcludedLogit : value; });
}

struct PlaceQuad {
  const Placing& op;
  Place place;

  __device__ float4 compute() const {
    const float* x = op.x.row(place.row);
    return map_quads(
        [&](float source) { return source < 0 ? kExcludedLogit : x[static_cast<int>(source)]; },
        load_quad(op.sources, place.channel, place.width));
  }
};

struct BlockConvolutionQuad {
  const BlockConvolution& op;
  Place place;

  __device__ float4 compute() const {
    const int taps = min(op.taps, place.row - op.chunks[op.places[place.row].chunk].first_row + 1);
    const auto at = [&](int i) {
      const int channel = min(place.channel + i, place.width - 1);
      float sum = 0;
      for (int tap = 0; tap < taps; ++tap) {
        const int entry = tap * place.width + channel;
        sum = fmaf(op.filter[entry] + op.gains.row(place.row)[entry / op.group],
                   op.x.row(place.row - tap)[channel], sum);
      }
      return sum;
    };
    return {at(0), at(1), at(2), at(3)};
  }
};

}  // namespace

void enqueue(Queue& queue, const Keeping& op, const Target& target) {
  launch(queue, keep_largest_logits, target.rows.maximum, kKeepingThreads, 0,
         QuadLaunch<Keeping>{op, target});
}
void enqueue(Queue& queue, const Placing& op, const Target& target) {
  enqueue_quads<PlaceQuad>(queue, op, target);
}
void enqueue(Queue& queue, const BlockConvolution& op, const Target& target) {
  enqueue_quads<BlockConvolutionQuad>(queue, op, target);
}

}  // namespace hf2q::cuda
