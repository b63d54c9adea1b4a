// Continuous batching: decides which requests run and which tokens go into each step, and runs it.
//
// Requests start in order of arrival, once their prompts fit beside those that run, and first fetch
// what host memory or the disk has of them. The choices of one request take turns with the others;
// see `slot_shares.h`. When a step lacks memory, it evicts cached prefixes, then gives up its
// snapshots and drafts, then the state of paused choices, and then preempts a request, which is
// computed again later. The limits hold one whole sequence, so the oldest request always moves on.
//
// One thread uses a scheduler, but any may ask for its statistics.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/scheduler/batch.h"
#include "engine/scheduler/prefix_reuse.h"
#include "engine/scheduler/slot_shares.h"
#include "engine/speculation/speculation.h"
#include "engine/statistics.h"
#include "engine/vision/image_encoder.h"

namespace hf2q {

struct SchedulerOptions {
  bool prefix_cache = false;
  std::unique_ptr<Speculation> speculation;
  KvOffloadOptions offload;  // only with the prefix cache
  int sampling_threads = 1;
  std::unique_ptr<ImageEncoder> images;  // if the model's graph takes them
  std::vector<Token> closing_tokens;     // of messages; see `state/boundaries.h`
};

class Scheduler {
 public:
  // The model must outlive this. `wake` is called from other threads, to say that `step`
  // may have work again.
  Scheduler(CompiledModel& model, SchedulerOptions options, std::function<void()> wake = {});

  // Touches nothing that a step does, so any thread may call it. The request must be valid.
  Jobs make_job(RequestId id, GenerationRequest request, GenerationListener listener);

  void add(Jobs jobs);
  void add(RequestId id, GenerationRequest request, GenerationListener listener) {
    add(make_job(id, std::move(request), std::move(listener)));
  }

  void cancel(RequestId id);

  // Ends every request now.
  void end_all(FinishReason reason, const std::string& error = {});

  // Runs a step in which no sequence grows past `stop_at`. False if there was nothing to do. After
  // a DeviceFailure, which it passes on, the state is poisoned and only `end_all` is of use.
  bool step(int stop_at = kUnbounded);

  // Writes out what the disk cache still lacks.
  void flush() { reuse_.offload().flush(); }

  bool takes_images() const { return options_.images != nullptr; }
  EngineStatistics statistics() const;

 private:
  void admit();
  bool start_in_turn(Job& job, const PrefixCache::Match& match, SlotShares& slots);
  bool start(Job& job, const PrefixCache::Match& match);
  void pause(Jobs::iterator job, SlotShares& slots);
  bool advance_fetches();
  void finish_fetch(Job& job);
  void begin_computing(Job& job);

  std::optional<Plan> plan(std::span<const ScheduledRequest> batch);
  bool give_up_snapshot_point(std::span<const ScheduledRequest> batch);
  void make_room(std::span<const ScheduledRequest> batch);
  void run(std::span<ScheduledRequest> batch, Plan plan, Clock::time_point began);
  void run_after_failure(std::span<ScheduledRequest> batch, const RoutingFailure& failure);
  void advance(Job& job, int tokens, std::vector<Snapshot> snapshots);

  void release(Job& job);
  void retire(Jobs& jobs);
  void publish_statistics();

  CompiledModel& model_;
  SchedulerOptions options_;
  MaskWorkers mask_workers_;
  ThreadPool sampling_threads_;
  StateManager state_;
  PrefixReuse reuse_;
  Jobs waiting_;
  Jobs running_;
  bool memory_full_ = false;  // nothing more starts until a request ends

  EngineStatistics statistics_;
  mutable std::mutex published_mutex_;
  EngineStatistics published_;
};

}  // namespace hf2q
