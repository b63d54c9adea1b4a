#include "backends/cuda/resources.h"

#include <algorithm>
#include <array>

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
  if (code.preferredShmemCarveout != kSharedMemoryShare) {
    const int maximum = queue.device.shared_bytes - static_cast<int>(code.sharedSizeBytes);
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

Stream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "make a stream");
  return Stream(stream);
}

CapturedGraph capture(Queue& queue, FunctionRef<void()> work) {
  using Recording = std::unique_ptr<CUgraph_st, Releaser<cudaGraphDestroy>>;
  check(cudaStreamBeginCapture(queue.stream, cudaStreamCaptureModeRelaxed), "record a graph");
  queue.ends_with_kernel = false;
  cudaGraph_t graph = nullptr;
  try {
    work();
  } catch (...) {
    cudaStreamEndCapture(queue.stream, &graph);
    const Recording abandoned(graph);
    throw;
  }
  queue.ends_with_kernel = false;
  check(cudaStreamEndCapture(queue.stream, &graph), "record a graph");
  const Recording recording(graph);
  cudaGraphExec_t prepared = nullptr;
  check(cudaGraphInstantiateWithFlags(&prepared, graph, 0), "prepare a graph");
  CapturedGraph captured(prepared);
  check(cudaGraphUpload(prepared, queue.stream), "prepare a graph");
  return captured;
}

void enqueue(Queue& queue, const CapturedGraph& graph) {
  check(cudaGraphLaunch(graph.get(), queue.stream), "start a graph");
  queue.ends_with_kernel = false;
}

void enqueue_copy(Queue& queue, void* to, const void* from, uint64_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, queue.stream), "start a copy");
  queue.ends_with_kernel = false;
}

void enqueue_copy(Queue& queue, const StridedCopy& copy) {
  check(cudaMemcpy2DAsync(copy.to, copy.to_stride, copy.from, copy.from_stride, copy.bytes,
                          copy.count, cudaMemcpyDefault, queue.stream),
        "start a copy");
  queue.ends_with_kernel = false;
}

void finish(Queue& queue) { check(cudaStreamSynchronize(queue.stream), "finish its work"); }

}  // namespace hf2q::cuda
