#include "base/thread_pool.h"

#include <atomic>
#include <utility>

namespace hf2q {

ThreadPool::ThreadPool(int size) {
  for (int worker = 1; worker < size; ++worker) {
    threads_.emplace_back([this, worker] { serve(worker); });
  }
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  job_posted_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::run(const std::function<void(int)>& job) {
  {
    const std::lock_guard lock(mutex_);
    job_ = &job;
    busy_workers_ = size() - 1;
    ++jobs_posted_;
  }
  job_posted_.notify_all();
  attempt(0);
  std::unique_lock lock(mutex_);
  job_done_.wait(lock, [&] { return busy_workers_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::for_each(int64_t count, const std::function<void(int64_t, int)>& job) {
  std::atomic<int64_t> next = 0;
  run([&](int worker) {
    try {
      for (int64_t index = next++; index < count; index = next++) job(index, worker);
    } catch (...) {
      next = count;
      throw;
    }
  });
}

void ThreadPool::serve(int worker) {
  uint64_t jobs_seen = 0;
  std::unique_lock lock(mutex_);
  while (true) {
    job_posted_.wait(lock, [&] { return closing_ || jobs_posted_ != jobs_seen; });
    if (closing_) return;
    jobs_seen = jobs_posted_;
    lock.unlock();
    attempt(worker);
    lock.lock();
    if (--busy_workers_ == 0) job_done_.notify_one();
  }
}

void ThreadPool::attempt(int worker) {
  try {
    (*job_)(worker);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
  }
}

}  // namespace hf2q
