#include "backends/cuda/resources.h"

#include <algorithm>
#include <array>
#include <utility>

#include "backends/cuda/kernels/tuning.h"
#include "base/strings.h"
#include "graph/failure.h"

namespace hf2q::cuda {
namespace {

void check_allocation(cudaError_t status, uint64_t bytes, const char* kind) {
  if (status == cudaErrorMemoryAllocation) {
    throw Error("there is no room for {} more in {} memory", format_bytes(bytes), kind);
  }
  check(status, "allocate memory");
}

}  // namespace

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  throw DeviceFailure("the GPU could not {}: {}", action, cudaGetErrorString(status));
}

void launch_kernel(Queue& queue, const void* kernel, dim3 grid, int threads, size_t shared_bytes,
                   const void* arguments) {
  cudaFuncAttributes code = {};
  check(cudaFuncGetAttributes(&code, kernel), "load a kernel");
  if (std::cmp_greater(code.sharedSizeBytes + shared_bytes, queue.device.shared_bytes)) {
    throw DeviceFailure("a kernel needs {} bytes of shared memory, but the GPU has {}",
                        code.sharedSizeBytes + shared_bytes, queue.device.shared_bytes);
  }
  if (code.preferredShmemCarveout != kSharedMemoryShare) {
    int maximum = 0;
    cudaDeviceGetAttribute(&maximum, cudaDevAttrMaxSharedMemoryPerBlockOptin, queue.device.index);
    maximum -= static_cast<int>(code.sharedSizeBytes);
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, maximum),
          "set up a kernel");
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout,
                               kSharedMemoryShare),
          "set up a kernel");
  }

  cudaLaunchAttribute overlap = {.id = cudaLaunchAttributeProgrammaticStreamSerialization};
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const bool overlaps = queue.device.overlaps_kernels && queue.ends_with_kernel;
  const cudaLaunchConfig_t config = {.gridDim = grid,
                                     .blockDim = dim3(threads),
                                     .dynamicSmemBytes = shared_bytes,
                                     .stream = queue.stream,
                                     .attrs = &overlap,
                                     .numAttrs = overlaps ? 1U : 0U};
  std::array<void*, 1> parameters = {const_cast<void*>(arguments)};
  check(cudaLaunchKernelExC(&config, kernel, parameters.data()), "start a kernel");
  queue.ends_with_kernel = true;
}

void select(const Device& device) { check(cudaSetDevice(device.index), "be selected"); }

DeviceMemory allocate_on_device(uint64_t bytes) {
  void* memory = nullptr;
  check_allocation(cudaMalloc(&memory, std::max<uint64_t>(bytes, 1)), bytes, "GPU");
  return DeviceMemory(static_cast<std::byte*>(memory));
}

PinnedMemory allocate_pinned(uint64_t bytes) {
  void* memory = nullptr;
  check_allocation(cudaMallocHost(&memory, std::max<uint64_t>(bytes, 1)), bytes,
                   "page-locked host");
  return PinnedMemory(static_cast<std::byte*>(memory));
}

Stream make_stream(const Device& device) {
  select(device);
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "make a stream");
  return Stream(stream);
}

void enqueue_copy(Queue& queue, void* to, const void* from, uint64_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, queue.stream), "start a copy");
  queue.ends_with_kernel = false;
}

void finish(Queue& queue) { check(cudaStreamSynchronize(queue.stream), "finish its work"); }

}  // namespace hf2q::cuda
