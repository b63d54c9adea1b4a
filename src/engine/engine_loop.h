// An engine's thread. It passes a queue's requests to a worker, steps the worker while it has work,
// and sleeps otherwise. If a step throws, every request fails, and the queue refuses later ones.
#pragma once

#include <exception>
#include <thread>

#include "base/log.h"
#include "engine/request_queue.h"

namespace hf2q {

// `Worker` has `add`, `cancel`, `step`, `end_all` and `flush`, as `Scheduler` does. It and the
// queue must outlive the loop.
template <typename Worker, typename JobList>
class EngineLoop {
 public:
  EngineLoop(RequestQueue<JobList>& queue, Worker& worker)
      : queue_(queue), thread_([this, &worker] { run(worker); }) {}

  // Cancels every request, and waits until each has heard and the worker is flushed.
  ~EngineLoop() {
    queue_.close();
    thread_.join();
  }

 private:
  void run(Worker& worker) {
    try {
      for (bool busy = false; queue_.deliver(worker, /*wait=*/!busy);) busy = worker.step();
      worker.end_all(FinishReason::kCancelled);
      worker.flush();
    } catch (const std::exception& error) {
      log::error("the engine has stopped: {}", error.what());
      worker.add(queue_.fail());
      worker.end_all(FinishReason::kFailed, error.what());
    }
  }

  RequestQueue<JobList>& queue_;
  std::thread thread_;
};

}  // namespace hf2q
