// Owners of what the CUDA runtime hands out. Each function throws if the runtime refuses.
#pragma once

#include <memory>

#include "backends/cuda/kernels/queue.h"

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

// Makes it the device that the calling thread allocates on and launches on.
void select(const Device& device);

DeviceMemory allocate_on_device(uint64_t bytes);

// Host memory that the device can copy in the background, and can read at the same address.
PinnedMemory allocate_pinned(uint64_t bytes);

Stream make_stream(const Device& device);

// Either side may be on the host or on the device.
void enqueue_copy(Queue& queue, void* to, const void* from, uint64_t bytes);

void finish(Queue& queue);

}  // namespace hf2q::cuda
