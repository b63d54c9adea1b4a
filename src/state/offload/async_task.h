// Work that may wait for a disk, and whose result the engine's thread polls for.
#pragma once

#include <functional>
#include <future>
#include <thread>

namespace hf2q {

template <typename Result>
class AsyncTask {
 public:
  // Does the work on a thread of its own, which then calls `on_done`. With no `on_done`, it does
  // the work here and now.
  template <typename Work>
  AsyncTask(Work work, const std::function<void()>& on_done) {
    std::packaged_task<Result()> task(std::move(work));
    result_ = task.get_future();
    if (!on_done) {
      task();
      return;
    }
    thread_ = std::thread([task = std::move(task), on_done]() mutable {
      task();
      on_done();
    });
  }
  AsyncTask(const AsyncTask&) = delete;
  AsyncTask& operator=(const AsyncTask&) = delete;

  ~AsyncTask() {
    if (thread_.joinable()) thread_.join();
  }

  bool done() const {
    return !result_.valid() ||
           result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  // Waits for it. Call once.
  Result take() { return result_.get(); }

 private:
  std::future<Result> result_;
  std::thread thread_;
};

}  // namespace hf2q
