// Kernels that measure the device.
#pragma once

#include "backends/cuda/kernels/operands.h"

namespace hf2q::cuda {

// Fails if this build has no code that the current device can run.
cudaError_t describe_device(Device& device);

// Writes the device's clock, in nanoseconds, once all earlier work is done.
struct Timestamp {
  uint64_t* out = nullptr;
};

void enqueue(Queue& queue, const Timestamp& task);

// Reads zeroed memory, and does nothing with it.
struct StreamingRead {
  std::byte* data = nullptr;
  uint64_t bytes = 0;
};

void enqueue(Queue& queue, const StreamingRead& task);

}  // namespace hf2q::cuda
