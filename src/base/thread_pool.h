// A fixed team of threads. The caller is worker 0, and the others sleep between jobs.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace hf2q {

class ThreadPool {
 public:
  explicit ThreadPool(int size);
  ~ThreadPool();

  int size() const { return static_cast<int>(threads_.size()) + 1; }

  // Calls `job` once on every worker and waits for all of them, then rethrows the first exception.
  // One job runs at a time.
  void run(const std::function<void(int worker)>& job);

  // Calls `job` for each index below `count`. After an exception, no more indices are started.
  void for_each(int64_t count, const std::function<void(int64_t index, int worker)>& job);

 private:
  void serve(int worker);
  void attempt(int worker);

  std::mutex mutex_;
  std::condition_variable job_posted_;
  std::condition_variable job_done_;
  const std::function<void(int)>* job_ = nullptr;
  uint64_t jobs_posted_ = 0;
  int busy_workers_ = 0;
  bool closing_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace hf2q
