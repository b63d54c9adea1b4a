// How a stream calls the host.
#pragma once

#include "backends/cuda/kernels/queue.h"

namespace hf2q::cuda {

// In page-locked memory. A kernel posts a call, and the host answers it.
struct Mailbox {
  static constexpr uint32_t kPosted = 1;
  static constexpr uint32_t kAnswered = 2;

  void (*function)(void*) = nullptr;
  void* argument = nullptr;
  uint32_t state = 0;
};

// Once all earlier work is done.
struct Posting {
  Mailbox* mailbox = nullptr;
  void (*function)(void*) = nullptr;
  void* argument = nullptr;
};

// Ends once the call has been answered.
struct Watching {
  const Mailbox* mailbox = nullptr;
};

void enqueue(Queue& queue, const Posting& task);
void enqueue(Queue& queue, const Watching& task);

}  // namespace hf2q::cuda
