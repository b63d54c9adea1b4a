// Kernels that measure the device.
#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {
namespace {

__global__ void write_time(const Timestamp task) {
  let_next_kernel_start();
  await_inputs();
  uint64_t now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  *task.out = now;
}

__global__ void read_all(const StreamingRead task) {
  await_inputs();
  auto* words = reinterpret_cast<uint4*>(task.data);
  uint32_t bits = 0;
#pragma unroll 8
  for (uint64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < task.bytes / sizeof(uint4);
       i += gridDim.x * blockDim.x) {
    const uint4 word = __ldcs(words + i);
    bits |= word.x | word.y | word.z | word.w;
  }
  if (bits != 0) words->x = bits;  // never, but the compiler cannot know
}

}  // namespace

cudaError_t describe_device(Device& device) {
  if (const cudaError_t status = cudaSetDevice(device.index)) return status;
  cudaFuncAttributes code = {};
  if (const cudaError_t status = cudaFuncGetAttributes(&code, write_time)) return status;
  device.overlaps_kernels = code.ptxVersion >= 90;
  cudaDeviceGetAttribute(&device.sm_count, cudaDevAttrMultiProcessorCount, device.index);
  return cudaDeviceGetAttribute(&device.shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                                device.index);
}

void enqueue(Queue& queue, const Timestamp& task) { launch(queue, write_time, 1, 1, 0, task); }

void enqueue(Queue& queue, const StreamingRead& task) {
  launch(queue, read_all, 8 * queue.device.sm_count, 256, 0, task);
}

}  // namespace hf2q::cuda
