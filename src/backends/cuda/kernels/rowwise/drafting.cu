// The ops that only drafters have.
#include "backends/cuda/kernels/rank.cuh"
#include "backends/cuda/kernels/rowwise/logits.cuh"
#include "backends/cuda/kernels/rowwise/quads.cuh"

namespace hf2q::cuda {
namespace {

// A block takes one row. Most logits share their first byte, and counting them all would queue up
// on one counter. But the threads' own maxima give a floor that few logits pass, and each thread
// then looks again only at its batches that have one.
__global__ void __launch_bounds__(kLogitThreads)
    keep_largest_logits(const __grid_constant__ QuadLaunch<Keeping> all) {
  let_next_kernel_start();
  await_inputs();
  if (blockIdx.x >= *all.target.rows.actual) return;
  const Logits logits = {all.op.x.row(blockIdx.x), all.target.width};
  const int count = all.op.count;
  const auto keep_from = [&](uint32_t least, Token first, float4 quad) {
    const float bar = from_ordered_bits(least);
    store_quad(all.target.out.row(blockIdx.x), first, logits.count,
               map_quads([&](float logit) { return logit < bar ? kExcludedLogit : logit; }, quad));
  };

  float own = -INFINITY;
  logits.each([&](Token, float logit) { own = fmaxf(own, logit); });
  const uint32_t floor =
      count > kLogitThreads ? ordered_bits(-INFINITY)
                            : kth_largest(count, [&](auto visit) { visit(ordered_bits(own)); }).key;
  uint32_t passing = 0;  // a bit for each batch, modulo 32
  logits.each_quad([&](Token first, float4 quad) {
    keep_from(floor, first, quad);
    const bool passes = !(largest(quad) < from_ordered_bits(floor));
    passing |= uint32_t{passes} << first / Logits::kBatchTokens % 32;
  });

  const auto each_passing_quad = [&](auto visit) {
    for (uint32_t left = passing; left != 0; left &= left - 1) {
      for (int batch = __ffs(left) - 1; batch < logits.batches(); batch += 32)
        logits.each_quad_of(batch, visit);
    }
  };
  const auto each_passing_key = [&](auto visit) {
    each_passing_quad([&](Token, float4 quad) {
      for (const float logit : {quad.x, quad.y, quad.z, quad.w}) {
        if (ordered_bits(logit) >= floor) visit(ordered_bits(logit));
      }
    });
  };
  const uint32_t least = kth_largest(count, each_passing_key).key;
  each_passing_quad([&](Token first, float4 quad) { keep_from(least, first, quad); });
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
  int taps = min(op.taps, place.row - op.chunks[op.places[place.row].chunk].first_row + 1);

  __device__ float4 compute() const {
    const float* gains = op.gains.row(place.row);
    float4 sum = {};
#pragma unroll 2
    for (int tap = 0; tap < taps; ++tap) {
      const auto gain = [&](int i) {
        return gains[(tap * place.width + min(place.channel + i, place.width - 1)) / op.group];
      };
      sum = map_quads(
          [](float filter, float gain, float x, float sum) { return fmaf(filter + gain, x, sum); },
          load_quad(op.filter + tap * place.width, place.channel, place.width),
          float4{gain(0), gain(1), gain(2), gain(3)},
          load_quad(op.x.row(place.row - tap), place.channel, place.width), sum);
    }
    return sum;
  }
};

}  // namespace

void enqueue(Queue& queue, const Keeping& op, const Target& target) {
  launch(queue, keep_largest_logits, target.rows.maximum, kLogitThreads, 0,
         QuadLaunch<Keeping>{op, target});
}
void enqueue(Queue& queue, const Placing& op, const Target& target) {
  enqueue_quads<PlaceQuad>(queue, op, target);
}
void enqueue(Queue& queue, const BlockConvolution& op, const Target& target) {
  enqueue_quads<BlockConvolutionQuad>(queue, op, target);
}

}  // namespace hf2q::cuda
