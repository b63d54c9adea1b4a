// Carries messages from any threads to one that waits for them. It never blocks a sender.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

namespace hf2q {

template <typename Message>
class Mailbox {
 public:
  void post(Message message) {
    const std::lock_guard lock(mutex_);
    messages_.push_back(std::move(message));
    arrived_.notify_one();
  }

  // All that has come, in order. Empty if nothing came by the deadline.
  template <typename Clock, typename Duration>
  std::vector<Message> collect(std::chrono::time_point<Clock, Duration> deadline) {
    std::unique_lock lock(mutex_);
    arrived_.wait_until(lock, deadline, [&] { return !messages_.empty(); });
    return std::exchange(messages_, {});
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::vector<Message> messages_;
};

}  // namespace hf2q
