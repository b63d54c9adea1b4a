// Owners of what the CUDA runtime hands out. Each function throws if the runtime refuses.
#pragma once

#include <memory>

#include "backends/cuda/kernels/operands.h"
#include "base/arithmetic.h"
#include "base/function_ref.h"
#include "graph/state_memory.h"

namespace hf2q::cuda {

template <auto kRelease>
struct Releaser {
  template <typename Handle>
  void operator()(Handle* handle) const {
    kRelease(handle);
  }
};

using DeviceMemory = std::unique_ptr<std::byte, Releaser<cudaFree>>;
using PinnedMemory = std::unique_ptr<std::byte, Releaser<cudaFreeHost>>;
using Stream = std::unique_ptr<CUstream_st, Releaser<cudaStreamDestroy>>;
using CapturedGraph = std::unique_ptr<CUgraphExec_st, Releaser<cudaGraphExecDestroy>>;

DeviceMemory allocate_on_device(uint64_t bytes);

// Host memory that the device can copy in the background, and can read at the same address.
PinnedMemory allocate_pinned(uint64_t bytes);

Stream make_stream();

// Records what `work` puts in the queue, without running it.
CapturedGraph capture(Queue& queue, FunctionRef<void()> work);

void enqueue(Queue& queue, const CapturedGraph& graph);

// Either side may be on the host or on the device.
void enqueue_copy(Queue& queue, void* to, const void* from, uint64_t bytes);
void enqueue_copy(Queue& queue, const StridedCopy& copy);

void finish(Queue& queue);

// Cuts one allocation into arrays. Without one, it only measures.
class Carver {
 public:
  explicit Carver(std::byte* start = nullptr) : start_(start) {}

  template <typename Element>
  Element* take(uint64_t count) {
    constexpr uint64_t kAlignment = 256;
    const uint64_t offset = used_;
    used_ += round_up<uint64_t>(count * sizeof(Element), kAlignment);
    return start_ == nullptr ? nullptr : reinterpret_cast<Element*>(start_ + offset);
  }

  uint64_t used() const { return used_; }

 private:
  std::byte* start_;
  uint64_t used_ = 0;
};

}  // namespace hf2q::cuda
