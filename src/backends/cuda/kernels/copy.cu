#include "backends/cuda/kernels/copy.h"

#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kThreads = 256;

template <typename Word>
__global__ void copy_words(const SmallCopy task) {
  await_inputs();
  const uint32_t word = blockIdx.x * kThreads + threadIdx.x;
  if (word < task.bytes / sizeof(Word)) {
    static_cast<Word*>(task.to)[word] = static_cast<const Word*>(task.from)[word];
  }
}

template <typename Word>
bool enqueue_if_aligned(Queue& queue, const SmallCopy& task) {
  const auto bits = [](const void* address) { return reinterpret_cast<uintptr_t>(address); };
  if ((bits(task.to) | bits(task.from) | task.bytes) % sizeof(Word) != 0) return false;
  launch(queue, copy_words<Word>, ceil_div<uint32_t>(task.bytes / sizeof(Word), kThreads), kThreads,
         0, task);
  return true;
}

}  // namespace

// It may write the step or the state, which other kernels read before they await their inputs.
void enqueue(Queue& queue, const SmallCopy& task) {
  if (!enqueue_if_aligned<uint4>(queue, task) && !enqueue_if_aligned<uint32_t>(queue, task)) {
    enqueue_if_aligned<uint8_t>(queue, task);
  }
  queue.ends_with_kernel = false;
}

}  // namespace hf2q::cuda
