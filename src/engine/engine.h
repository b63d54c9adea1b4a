// A scheduler on a thread of its own, fed by a bounded queue. Destroying it cancels every request,
// and waits until their listeners have heard and the disk cache is written.
#pragma once

#include "engine/engine_loop.h"
#include "engine/generator.h"
#include "engine/scheduler/scheduler.h"

namespace hf2q {

class Engine final : public Generator {
 public:
  // `queue_capacity` requests may wait beside those that have a slot.
  Engine(CompiledModel model, SchedulerOptions options, int queue_capacity);

  Submission submit(GenerationRequest request, GenerationListener listener) override;
  void cancel(RequestId id) override { queue_.cancel(id); }
  int context() const override { return model_.limits.context; }
  int vocabulary() const override { return model_.vocabulary; }
  bool healthy() const override { return queue_.healthy(); }

  // Never waits for a step.
  EngineStatistics statistics() const;

 private:
  CompiledModel model_;
  RequestQueue<Jobs> queue_;
  Scheduler scheduler_;
  EngineLoop<Scheduler, Jobs> loop_;
};

}  // namespace hf2q
