// The bounded queue between an engine's callers and its thread. A request counts against the bound
// from when it is taken until it ends, whether it waits or runs.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

#include "base/error.h"
#include "engine/generator.h"

namespace hf2q {

// `JobList` is a std::list. Any thread may call all but `deliver` and `fail`.
template <typename JobList>
class RequestQueue {
 public:
  explicit RequestQueue(int64_t max_requests) : max_requests_(max_requests) {}

  RequestId next_id() { return ++last_id_; }
  int requests() const { return requests_; }
  bool healthy() const { return healthy_; }

  // Takes a list of one job, which must call `count_end` before it tells its caller of its end.
  Submission push(JobList job) {
    const RequestId id = job.front().id;
    const std::lock_guard lock(mutex_);
    if (!healthy_ || closing_) {
      return {.refusal = Refusal{Refusal::Kind::kEngineFailed, "the engine has stopped"}};
    }
    if (requests_ >= max_requests_) {
      return {.refusal = Refusal{
                  Refusal::Kind::kQueueFull,
                  fmt::format("{} requests are running or waiting already", max_requests_)}};
    }
    ++requests_;
    arrivals_.splice(arrivals_.end(), job);
    ring();
    return {.id = id};
  }

  void count_end() { --requests_; }

  void cancel(RequestId id) {
    const std::lock_guard lock(mutex_);
    if (healthy_) cancellations_.push_back(id);
    ring();
  }

  // Ends the wait in `deliver`, or spares it the next.
  void wake() {
    const std::lock_guard lock(mutex_);
    ring();
  }

  void close() {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    ring();
  }

  // Passes what has come to the worker's `add` and `cancel`. False once the queue is closed.
  template <typename Worker>
  bool deliver(Worker& worker, bool wait) {
    std::unique_lock lock(mutex_);
    if (wait) mail_came_.wait(lock, [this] { return has_mail_; });
    has_mail_ = false;
    worker.add(std::exchange(arrivals_, {}));
    const std::vector<RequestId> cancellations = std::exchange(cancellations_, {});
    const bool open = !closing_;
    lock.unlock();
    for (const RequestId id : cancellations) worker.cancel(id);
    return open;
  }

  // Refuses every later request, and gives up those that were not delivered.
  JobList fail() {
    const std::lock_guard lock(mutex_);
    healthy_ = false;
    return std::exchange(arrivals_, {});
  }

 private:
  // Call with the mutex held.
  void ring() {
    has_mail_ = true;
    mail_came_.notify_one();
  }

  const int64_t max_requests_;
  std::atomic<RequestId> last_id_ = 0;
  std::atomic<int> requests_ = 0;
  std::atomic<bool> healthy_ = true;

  std::mutex mutex_;  // over the mail below; never held during a step
  std::condition_variable mail_came_;
  bool has_mail_ = false;
  bool closing_ = false;
  JobList arrivals_;
  std::vector<RequestId> cancellations_;
};

}  // namespace hf2q
