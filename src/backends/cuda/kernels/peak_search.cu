// Magnitudes compare as their bits do, so the search needs only integers.
#include "backends/cuda/kernels/common.cuh"
#include "backends/cuda/kernels/weights.h"

namespace hf2q::cuda {
namespace {

__global__ void search_peak(const PeakSearch task) {
  await_inputs();
  const auto* quads = reinterpret_cast<const uint4*>(task.values);
  const auto magnitude = [&](uint32_t word) {
    return task.type == DType::kF32 ? word & 0x7FFFFFFF
                                    : max(word & 0x7FFF0000, word << 16 & 0x7FFF0000);
  };
  uint32_t peak = 0;
  for (uint64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < task.bytes / sizeof(uint4);
       i += gridDim.x * blockDim.x) {
    const uint4 quad = quads[i];
    peak = max(peak, max(max(magnitude(quad.x), magnitude(quad.y)),
                         max(magnitude(quad.z), magnitude(quad.w))));
  }
  peak = __reduce_max_sync(kAllLanes, peak);
  if (lane_index() == 0) atomicMax(task.peak, peak);
}

}  // namespace

void enqueue(Queue& queue, const PeakSearch& task) {
  launch(queue, search_peak, 8 * queue.device.sm_count, 256, 0, task);
}

}  // namespace hf2q::cuda
