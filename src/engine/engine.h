// A scheduler on a thread of its own, fed by a bounded queue.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/generator.h"
#include "engine/scheduler.h"

namespace hf2q {

class Engine final : public Generator {
 public:
  // `queue_capacity` requests may wait beside those that have a slot.
  Engine(CompiledModel model, SchedulerOptions options, int queue_capacity);

  // Cancels every request, and waits until their listeners have heard and the disk cache is
  // written.
  ~Engine() override;

  Submission submit(GenerationRequest request, GenerationListener listener) override;
  void cancel(RequestId id) override;
  int context() const override { return model_.limits.context; }
  int vocabulary() const override { return model_.vocabulary; }
  bool healthy() const override { return healthy_; }

  // Never waits for a step.
  EngineStatistics statistics() const;

 private:
  void run();
  bool take_mail(bool wait);
  void wake();

  CompiledModel model_;
  const int64_t most_requests_;
  std::atomic<RequestId> last_id_ = 0;
  std::atomic<int> requests_ = 0;  // taken and not yet ended
  std::atomic<bool> healthy_ = true;

  std::mutex mutex_;  // over the mail below; never held during a step
  std::condition_variable mail_came_;
  bool has_mail_ = false;
  bool closing_ = false;
  Jobs arrivals_;
  std::vector<RequestId> cancellations_;

  Scheduler scheduler_;
  std::thread thread_;
};

}  // namespace hf2q
