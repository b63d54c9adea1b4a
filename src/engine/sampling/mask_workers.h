// Threads that work out constraint masks while the forward pass runs. No task ever queues behind
// another, so a slow grammar delays only its own request.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace hf2q {

// A bit for each token that may come next. Empty allows all.
using Mask = std::vector<uint32_t>;

class MaskWorkers {
 public:
  // A worker calls `on_ready` after each task.
  explicit MaskWorkers(std::function<void()> on_ready) : on_ready_(std::move(on_ready)) {}

  // Waits for the tasks that have begun.
  ~MaskWorkers();

  std::future<Mask> start(std::function<Mask()> task);

 private:
  void work();

  std::function<void()> on_ready_;
  std::mutex mutex_;
  std::condition_variable task_posted_;
  std::deque<std::packaged_task<Mask()>> tasks_;
  size_t unfinished_ = 0;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace hf2q
