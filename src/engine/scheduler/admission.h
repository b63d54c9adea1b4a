// Which requests have a slot and a sequence, and which wait.
//
// Requests start in order of arrival, once their prompts fit beside those that run, and first fetch
// what host memory or the disk has of them. The choices of one request take turns with the others;
// see `slot_shares.h`. When a step lacks memory, it evicts cached prefixes, then gives up its
// snapshots and drafts, then the state of paused choices, and then preempts a request, which is
// computed again later. The limits hold one whole sequence, so the oldest request always moves on.
#pragma once

#include <functional>
#include <mutex>

#include "engine/scheduler/batch.h"
#include "engine/scheduler/prefix_reuse.h"
#include "engine/scheduler/slot_shares.h"
#include "engine/statistics.h"

namespace hf2q {

class Admission {
 public:
  // The references must outlive this. `on_release` is called before a job loses its sequence.
  Admission(const Limits& limits, StateManager& state, PrefixReuse& reuse,
            std::function<void(const Job&)> on_release);

  void add(Jobs jobs);
  Jobs& running() { return running_; }

  // Null if it has ended.
  Job* find(RequestId id);

  // Starts the jobs that can start, and moves fetches and the disk cache on. False if no fetch
  // moved.
  bool update();

  // Frees a little for a batch that could not be planned. No step may be in flight.
  void make_room(std::span<const ScheduledRequest> batch);

  // For a job whose sequence has committed `tokens` more, and given these snapshots.
  void advance(Job& job, int tokens, std::vector<Snapshot> snapshots);

  // Removes the jobs whose replies have ended, and tells their listeners.
  void retire();
  void end_all(FinishReason reason, const std::string& error);

  // What is counted here shows in `statistics` after the next `publish`. Any thread may read that.
  EngineStatistics& counts() { return statistics_; }
  void publish();
  EngineStatistics statistics() const;

 private:
  void admit();
  bool start_in_turn(Job& job, const PrefixCache::Match& match, SlotShares& slots);
  bool start(Job& job, const PrefixCache::Match& match);
  void pause(Jobs::iterator job, SlotShares& slots);
  bool advance_fetches();
  void finish_fetch(Job& job);
  void begin_computing(Job& job);
  bool give_up_snapshot_point(std::span<const ScheduledRequest> batch);
  void release(Job& job);
  void retire(Jobs& jobs);

  const Limits& limits_;
  StateManager& state_;
  PrefixReuse& reuse_;
  std::function<void(const Job&)> on_release_;
  Jobs waiting_;
  Jobs running_;
  bool memory_full_ = false;  // nothing more starts until a request ends

  EngineStatistics statistics_;
  mutable std::mutex published_mutex_;
  EngineStatistics published_;
};

}  // namespace hf2q
