// Keeps costly requests from taking the processors that the engine needs. The work of all of them
// together, such as tokenizing and decoding images, gets a fixed number of cores. Each pays for the
// processor time that it has used by sleeping afterwards, so none holds anything while it blocks.
//
// Safe to use from any thread.
#pragma once

#include <algorithm>
#include <chrono>
#include <mutex>

namespace hf2q::server {

class Pacer {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Pacer(int cores) : cores_(cores) {}

  // When a thread that has just worked for so long may go on.
  Clock::time_point charge(std::chrono::nanoseconds worked) {
    const std::lock_guard lock(mutex_);
    paid_until_ = std::max(paid_until_, Clock::now() - worked) + worked / cores_;
    return paid_until_;
  }

 private:
  const int cores_;
  std::mutex mutex_;
  Clock::time_point paid_until_;
};

}  // namespace hf2q::server
