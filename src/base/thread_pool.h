// A fixed team of threads, of which the caller is worker 0. A job is over once its indices are
// done, so a worker that the system has paused between jobs holds nobody up. Waiting threads spin
// briefly and then sleep. Nothing is allocated after construction.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/function_ref.h"

namespace hf2q {

class ThreadPool {
 public:
  using IndexJob = FunctionRef<void(int64_t index, int worker)>;
  using RangeJob = FunctionRef<void(int64_t first, int64_t end, int worker)>;

  explicit ThreadPool(int size);
  ~ThreadPool();

  int size() const { return size_; }

  // Calls `job` for each index below `count`, starting them in rising order, and waits for all.
  // After an exception no more are started, and it is rethrown. Callers take turns, so a job must
  // not use its own pool.
  void for_each(int64_t count, IndexJob job);

  // The same, with runs of indices: long ones first and short ones last, so that workers read long
  // stretches of memory and still finish together.
  void for_ranges(int64_t count, RangeJob job);

 private:
  // Where threads wait for a condition on the atomics below.
  struct Signal {
    template <typename Condition>
    void wait(Condition condition);
    void notify();

    std::mutex mutex;
    std::condition_variable changed;
    std::atomic<int> sleepers = 0;
  };

  void run(int64_t count, int64_t longest_range, RangeJob job);
  void serve(int worker);
  void take_ranges(int worker);
  void close();

  const int size_;
  std::vector<std::thread> threads_;
  std::mutex turn_;
  Signal posted_;
  Signal finished_;
  std::atomic<bool> closing_ = false;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;

  // Each index of each job has a ticket, and numbers are never reused. So whoever claims a ticket
  // knows that its job is still the current one.
  alignas(128) const RangeJob* job_ = nullptr;
  int64_t first_ticket_ = 0;
  std::atomic<int64_t> longest_range_ = 1;
  std::atomic<int64_t> end_ticket_ = 0;
  std::atomic<int64_t> next_ticket_ = 0;
  alignas(128) std::atomic<int64_t> done_tickets_ = 0;
};

}  // namespace hf2q
