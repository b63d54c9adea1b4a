// Makes one stream's calls to the host, through a mailbox that a thread watches while calls are
// expected. CUDA's own host functions take tens of microseconds each way, and nothing in their
// stream can run beside them.
#pragma once

#include <atomic>
#include <thread>

#include "backends/cuda/kernels/offload.h"
#include "backends/cuda/resources.h"

namespace hf2q::cuda {

// The stream must have finished before this is destroyed.
class HostCaller {
 public:
  HostCaller();
  ~HostCaller();

  void post(Queue& queue, void (*function)(void*), void* argument);

  // The second lets the stream go on about 25 microseconds sooner. But its kernel spins, and a
  // display's watchdog would end that after some seconds.
  void await(Queue& queue);
  void await_briefly(Queue& queue);

  // That many more will be posted.
  void expect(int calls);

 private:
  void serve();

  PinnedMemory memory_;
  Mailbox* mailbox_;
  std::atomic<int> expected_ = 0;
  std::atomic<bool> is_closing_ = false;
  std::thread thread_;
};

}  // namespace hf2q::cuda
