#include "backends/cuda/host_caller.h"

#include <cuda.h>
#include <dlfcn.h>

#include <bit>
#include <chrono>

#include "graph/failure.h"

namespace hf2q::cuda {
namespace {

// Longer than the gaps in a decode step. After that, the thread naps between looks.
constexpr std::chrono::milliseconds kWatchTime(2);
constexpr std::chrono::microseconds kNap(50);

// The runtime does not wrap this call. It has loaded the driver by now.
auto* stream_wait_value() {
  static auto* const function = std::bit_cast<decltype(&cuStreamWaitValue32)>(
      dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuStreamWaitValue32_v2"));
  return function;
}

}  // namespace

HostCaller::HostCaller()
    : memory_(allocate_pinned(sizeof(Mailbox))),
      mailbox_(new (memory_.get()) Mailbox),
      thread_([this] { serve(); }) {}

HostCaller::~HostCaller() {
  is_closing_ = true;
  expect(1);
  thread_.join();
}

void HostCaller::post(Queue& queue, void (*function)(void*), void* argument) {
  enqueue(queue, Posting{mailbox_, function, argument});
}

void HostCaller::await_briefly(Queue& queue) { enqueue(queue, Watching{mailbox_}); }

void HostCaller::await(Queue& queue) {
  queue.ends_with_kernel = false;
  const CUresult status =
      stream_wait_value()(queue.stream, std::bit_cast<CUdeviceptr>(&mailbox_->state),
                          Mailbox::kAnswered, CU_STREAM_WAIT_VALUE_EQ);
  if (status != CUDA_SUCCESS) {
    throw DeviceFailure("the GPU could not wait for the host: error {}", static_cast<int>(status));
  }
}

void HostCaller::expect(int calls) {
  expected_ += calls;
  expected_.notify_one();
}

void HostCaller::serve() {
  const std::atomic_ref state(mailbox_->state);
  for (;; --expected_) {
    expected_.wait(0);
    const auto began = std::chrono::steady_clock::now();
    while (state.load(std::memory_order_acquire) != Mailbox::kPosted) {
      if (is_closing_) return;
      if (std::chrono::steady_clock::now() - began > kWatchTime) std::this_thread::sleep_for(kNap);
    }
    mailbox_->function(mailbox_->argument);
    state.store(Mailbox::kAnswered, std::memory_order_release);
  }
}

}  // namespace hf2q::cuda
