// What jobs take from the prefix cache and the stores behind it, and what they leave there.
//
// A job's boundaries are those that follow from its tokens (see `state/boundaries.h`), the ends of
// messages that its request names, the end of its prompt, and the end of its reply. Other requests
// decide where its chunks end, and when it is preempted. So a snapshot from anywhere else is
// guarded by the tokens up to its next boundary, and no request adds a boundary to another's
// sequence.
#pragma once

#include <functional>
#include <memory>

#include "engine/scheduler/job.h"
#include "state/offload/kv_offload.h"
#include "state/prefix_cache.h"

namespace hf2q {

class PrefixReuse {
 public:
  // The references must outlive this. Unless it is `enabled`, nothing is kept.
  PrefixReuse(bool enabled, Boundaries boundaries, KvOffloadOptions offload,
              const StateMemory& memory, StateManager& state, std::function<void()> wake);

  PrefixCache::Match find(const Job& job);

  // Whether a running job is about to compute a prefix that this one needs, beyond the `cached`
  // tokens. That job is then told to leave it in the cache.
  bool waits_for_prefix(const Job& job, int cached, Jobs& running) const;

  // For a job whose sequence has been restored from `match`. It may now have a fetch.
  void adopt(Job& job, const PrefixCache::Match& match);

  // For a job that is about to compute from `job.computed` on.
  void choose_snapshot_points(Job& job) const;

  // Each keeps what is worth keeping of a job's sequence: once it has been fetched, after a step
  // that gave it `snapshots`, and once it has ended.
  void keep_fetched(const Job& job);
  void keep_step(Job& job, bool had_prompt, std::vector<Snapshot> snapshots);
  void keep_end(const Job& job);

  // How many of a prompt's first `length` tokens to count in figures that every client can see.
  // The exact number would show where another client's guess at the prompt had ended.
  int public_length(const Job& job, int length) const;

  // From now on, nothing more is kept.
  void disable() { enabled_ = false; }

  KvOffload& offload() { return offload_; }
  int entries() const { return cache_.size(); }

 private:
  int last_boundary(const Job& job, int length) const;
  std::optional<int> next_boundary(const Job& job, int length) const;
  void keep(const Job& job, Snapshot snapshot, bool passing);

  bool enabled_;
  bool rewinds_freely_;
  StateManager& state_;
  PrefixCache cache_;
  KvOffload offload_;
};

}  // namespace hf2q
