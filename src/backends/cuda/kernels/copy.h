// A copy by a kernel. The copy engine is faster for large ones, but handing the stream over to it
// and back takes longer than a step's small copies do.
#pragma once

#include "backends/cuda/kernels/queue.h"

namespace hf2q::cuda {

// Either side may be in page-locked host memory.
struct SmallCopy {
  static constexpr uint32_t kMaxBytes = 256 << 10;

  void* to = nullptr;
  const void* from = nullptr;
  uint32_t bytes = 0;
};

void enqueue(Queue& queue, const SmallCopy& task);

}  // namespace hf2q::cuda
