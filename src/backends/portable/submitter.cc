#include "backends/portable/submitter.h"

#include <algorithm>

namespace hf2q::portable {

Submitter::Submitter(Device& device) : device_(device), thread_([this] { serve(); }) {}

Submitter::~Submitter() {
  wait_for(added_);
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

uint64_t Submitter::add(Job job) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(job));
  changed_.notify_all();
  return ++added_;
}

void Submitter::wait_for(uint64_t number) {
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return submitted_ >= number; });
  }
  retire(number);
}

bool Submitter::is_busy() {
  const std::lock_guard lock(mutex_);
  if (submitted_ < added_) return true;
  for (auto one = running_.rbegin(); one != running_.rend(); ++one) {
    if ((*one)->submission) return !(*one)->submission->is_done();
  }
  return false;
}

void Submitter::throw_failure(uint64_t number) {
  const std::lock_guard lock(mutex_);
  if (failure_ && failed_job_ <= number) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Submitter::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return is_closing_ || !waiting_.empty(); });
    if (waiting_.empty()) return;
    Running next = {std::move(waiting_.front())};
    waiting_.pop_front();
    const uint64_t number = submitted_ + 1;
    lock.unlock();
    try {
      if (next.job.host_call) {
        retire(number - 1 - std::min(next.job.overlapped, number - 1));
        next.job.host_call();
      }
      if (next.job.commands) next.submission = device_.submit(*next.job.commands);
    } catch (const Error& error) {
      note_failure(number, next.job, error);
    }
    lock.lock();
    running_.push_back(std::make_shared<Running>(std::move(next)));
    submitted_ = number;
    changed_.notify_all();
  }
}

// Both threads may wait for the same job, and the first to come back retires it.
void Submitter::retire(uint64_t number) {
  std::unique_lock lock(mutex_);
  while (retired_ < number) {
    const std::shared_ptr<const Running> first = running_.front();
    const uint64_t own = retired_ + 1;
    lock.unlock();
    bool has_failed = false;
    try {
      if (first->submission) first->submission->wait();
    } catch (const Error& error) {
      note_failure(own, first->job, error);
      has_failed = true;
    }
    lock.lock();
    if (retired_ >= own) continue;
    if (first->job.on_end && !has_failed) first->job.on_end(first->submission.get());
    running_.pop_front();
    retired_ = own;
  }
}

void Submitter::note_failure(uint64_t number, const Job& job, const Error& error) {
  const std::lock_guard lock(mutex_);
  if (failure_ && failed_job_ <= number) return;
  failure_ = std::make_exception_ptr(
      DeviceFailure("{}{}{}", job.label, job.label.empty() ? "" : ": ", error.what()));
  failed_job_ = number;
}

}  // namespace hf2q::portable
