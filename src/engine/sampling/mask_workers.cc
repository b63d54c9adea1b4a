#include "engine/sampling/mask_workers.h"

namespace hf2q {

MaskWorkers::~MaskWorkers() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  task_posted_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

std::future<Mask> MaskWorkers::start(std::function<Mask()> task) {
  const std::lock_guard lock(mutex_);
  if (++unfinished_ > threads_.size()) threads_.emplace_back([this] { work(); });
  task_posted_.notify_one();
  return tasks_.emplace_back(std::move(task)).get_future();
}

void MaskWorkers::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    task_posted_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
    if (closing_) return;
    {
      std::packaged_task<Mask()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
      if (on_ready_) on_ready_();
    }
    lock.lock();
    --unfinished_;
  }
}

}  // namespace hf2q
