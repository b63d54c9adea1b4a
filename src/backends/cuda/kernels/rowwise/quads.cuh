// How elementwise ops run. Each is a class that a thread makes for four channels of one row. Its
// constructor runs before the inputs are ready, and `compute` after.
#pragma once

#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {

struct Place {
  int row;
  int channel;
  int width;

  __device__ float4 load(Floats array) const { return load_quad(array.row(row), channel, width); }
};

template <typename Function, typename... Quads>
__device__ float4 map_quads(Function function, Quads... quads) {
  return {function(quads.x...), function(quads.y...), function(quads.z...), function(quads.w...)};
}

constexpr int kQuadThreads = 128;

template <typename Op>
struct QuadLaunch {
  Op op;
  Target target;
};

template <typename Quad, typename Op>
__global__ void compute_quads(const __grid_constant__ QuadLaunch<Op> all) {
  let_next_kernel_start();
  const Target& target = all.target;
  const int blocks = ceil_div(target.width, 4 * kQuadThreads);
  const Place place = {static_cast<int>(blockIdx.x / blocks),
                       static_cast<int>(blockIdx.x % blocks * kQuadThreads + threadIdx.x) * 4,
                       target.width};
  if (place.row >= *target.rows.actual || place.channel >= place.width) return await_inputs();
  const Quad quad = {all.op, place};
  await_inputs();
  store_quad(target.out.row(place.row), place.channel, place.width, quad.compute());
}

template <typename Quad, typename Op>
void enqueue_quads(Queue& queue, const Op& op, const Target& target) {
  launch(queue, compute_quads<Quad, Op>,
         target.rows.maximum * ceil_div(target.width, 4 * kQuadThreads), kQuadThreads, 0,
         QuadLaunch<Op>{op, target});
}

}  // namespace hf2q::cuda
