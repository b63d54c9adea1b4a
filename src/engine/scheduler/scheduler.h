// Continuous batching. Each step is scheduled, launched, sampled and completed.
//
// On an asynchronous program, step N + 1 is scheduled and launched while N runs, with pending
// tokens for what N will sample. N then completes, and its tokens give the penalties and masks
// with which N + 1 is sampled. A job that ends in N is dropped from N + 1. If N fails, N + 1 is
// abandoned with it, so nothing of either becomes visible.
//
// One thread uses a scheduler, but any may ask for its statistics.
#pragma once

#include <functional>
#include <memory>

#include "engine/scheduler/admission.h"
#include "engine/speculation/speculation.h"
#include "engine/vision/image_encoder.h"

namespace hf2q {

struct SchedulerOptions {
  bool prefix_cache = false;
  std::unique_ptr<Speculation> speculation;
  KvOffloadOptions offload;              // only with the prefix cache
  std::unique_ptr<ImageEncoder> images;  // if the model's graph takes them
  std::vector<Token> closing_tokens;     // of messages; see `state/boundaries.h`
};

class Scheduler {
 public:
  // The model must outlive this. `wake` is called from other threads, to say that `step`
  // may have work again.
  Scheduler(CompiledModel& model, SchedulerOptions options, const std::function<void()>& wake = {});

  // Touches nothing that a step does, so any thread may call it. The request must be valid.
  Jobs make_job(RequestId id, GenerationRequest request, GenerationListener listener);

  void add(Jobs jobs) { admission_.add(std::move(jobs)); }
  void add(RequestId id, GenerationRequest request, GenerationListener listener) {
    add(make_job(id, std::move(request), std::move(listener)));
  }

  // Launches a step in which no sequence grows past `stop_at`, and completes the one before it.
  // False if there was nothing to do. After a DeviceFailure, which this and the next two pass on,
  // the state is poisoned and only `end_all` is of use.
  bool step(int stop_at = kUnbounded);

  // Completes any step that is in flight.
  void drain();

  // The request keeps what has been launched for it.
  void cancel(RequestId id);

  // Ends every request now. The scheduler takes no more steps.
  void end_all(FinishReason reason, const std::string& error = {});

  // Writes out what the disk cache still lacks.
  void flush() { reuse_.offload().flush(); }

  bool takes_images() const { return options_.images != nullptr; }
  EngineStatistics statistics() const { return admission_.statistics(); }

 private:
  struct ActiveStep {
    Batch batch;
    Plan plan;
    Clock::time_point began;
  };

  std::unique_ptr<ActiveStep> schedule(int stop_at);
  std::unique_ptr<ActiveStep> schedule_ahead(int stop_at);
  std::optional<Plan> plan(std::span<const ScheduledRequest> batch, const Plan* follows = nullptr);
  void launch();
  void await_masks(const ActiveStep& step);
  void sample();
  void complete();
  void discard_launched();
  void deliver(ActiveStep& step, const StepResult& result);
  void isolate_failure(Batch batch, const RoutingFailure& failure);
  void run_again(Batch batch);
  void drop(const Job& job);

  CompiledModel& model_;
  Program& program_;
  SchedulerOptions options_;
  MaskWorkers mask_workers_;
  StateManager state_;
  PrefixReuse reuse_;
  Admission admission_;
  std::unique_ptr<ActiveStep> sampled_;   // the step in flight
  std::unique_ptr<ActiveStep> launched_;  // the one after it, only within a call
  Clock::time_point last_completed_;
};

}  // namespace hf2q
