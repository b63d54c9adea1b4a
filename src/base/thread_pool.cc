#include "base/thread_pool.h"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

#include "base/error.h"

namespace hf2q {
namespace {

// Longer than the gaps within a model's step, since waking a thread takes tens of microseconds.
constexpr std::chrono::microseconds kSpinTime(200);

void relax_processor() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb");
#endif
}

}  // namespace

template <typename Condition>
void ThreadPool::Signal::wait(Condition condition) {
  const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
  do {
    for (int spin = 0; spin < 32; ++spin) {
      if (condition()) return;
      relax_processor();
    }
  } while (std::chrono::steady_clock::now() < deadline);
  std::unique_lock lock(mutex);
  ++sleepers;
  changed.wait(lock, condition);
  --sleepers;
}

void ThreadPool::Signal::notify() {
  if (sleepers == 0) return;
  const std::lock_guard lock(mutex);
  changed.notify_all();
}

ThreadPool::ThreadPool(int size) : size_(std::max(size, 1)) {
  try {
    for (int worker = 1; worker < size; ++worker) {
      threads_.emplace_back([this, worker] { serve(worker); });
    }
  } catch (const std::system_error& error) {
    close();
    throw Error("cannot start {} threads: {}", size, error.what());
  }
}

ThreadPool::~ThreadPool() { close(); }

void ThreadPool::close() {
  closing_ = true;
  posted_.notify();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::for_each(int64_t count, IndexJob job) {
  run(count, 1, [&](int64_t first, int64_t end, int worker) {
    for (int64_t index = first; index < end; ++index) job(index, worker);
  });
}

void ThreadPool::for_ranges(int64_t count, RangeJob job) { run(count, count, job); }

void ThreadPool::run(int64_t count, int64_t longest_range, RangeJob job) {
  if (count <= 0) return;
  if (count == 1 || size_ == 1) return job(0, count, 0);
  const std::lock_guard turn(turn_);
  job_ = &job;
  first_ticket_ = next_ticket_;
  longest_range_.store(longest_range, std::memory_order_relaxed);
  const int64_t end = first_ticket_ + count;
  end_ticket_ = end;
  posted_.notify();
  take_ranges(0);
  finished_.wait([&] { return done_tickets_ == end; });
  if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve(int worker) {
  while (!closing_) {
    take_ranges(worker);
    posted_.wait([&] { return next_ticket_ < end_ticket_ || closing_; });
  }
}

void ThreadPool::take_ranges(int worker) {
  const int64_t end = end_ticket_;
  const int64_t longest_range = longest_range_;
  for (int64_t ticket = next_ticket_; ticket < end;) {
    const int64_t length = std::clamp<int64_t>((end - ticket) / (2 * size_), 1, longest_range);
    if (!next_ticket_.compare_exchange_weak(ticket, ticket + length)) continue;
    try {
      if (!failed_) (*job_)(ticket - first_ticket_, ticket - first_ticket_ + length, worker);
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
    if ((done_tickets_ += length) == end) finished_.notify();
    ticket = next_ticket_;
  }
}

}  // namespace hf2q
