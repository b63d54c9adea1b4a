// What lies behind the prefix cache: host memory, a disk, both or neither.
//
// A snapshot goes to the disk soon after it is made or used, on another thread: no step writes its
// pages. It also goes to any store that lacks it when it is evicted. That takes the engine's own
// time, and gets only a small share of it. What misses its turn is merely not kept.
//
// One thread uses a KvOffload: that of the program.
#pragma once

#include <atomic>
#include <memory>

#include "base/stopwatch.h"
#include "graph/graph.h"
#include "state/offload/fetch.h"
#include "state/prefix_cache.h"

namespace hf2q {

struct KvOffloadOptions {
  std::string model;  // names the weights and the options that they run with
  std::unique_ptr<RecordStore> host;
  std::unique_ptr<RecordStore> disk;
  // Any drafter whose state is among the model's, and what names its weights if they are not the
  // model's. Records that were written without it are read too. Its state then starts as zeros for
  // their tokens, which can only make its drafts worse.
  DrafterLayers drafter;
  std::string drafter_weights;
  // By the id of the rows, or empty; see `scale_kv`. Records that were written without them are
  // read too, where they can be converted.
  std::vector<float> kv_scales;
};

class KvOffload {
 public:
  // The references must outlive this. `wake` is called from other threads, when `persist` or a
  // fetch can move on.
  KvOffload(KvOffloadOptions options, const StateMemory& memory, StateManager& state,
            PrefixCache& cache, std::function<void()> wake);

  // Starts to look for more of a prompt than `held` has. Null if nothing could be gained. It must
  // not outlive this.
  std::unique_ptr<Fetch> fetch(const Fetch::Wanted& wanted, const Snapshot& held);

  // Lets go of one snapshot. False if there is none.
  bool evict();

  // Moves the background writing on, which keeps out of the way of prompts. Call once a step.
  void persist(bool prompts_run);

  // Writes what the disk still lacks, the latest first, for a few seconds at most.
  void flush();

 private:
  using Segments = std::vector<Segment>;
  using Time = RecordStore::Time;

  Segments survey(RecordStore& store, const PrefixCache::Entry& entry, Time now) const;
  bool put(RecordStore& store, const Segment& segment, Record record, Time now);
  bool give_up_saving();
  Segments write_some(const Segments& missing);
  void save(RecordStore& store, const PrefixCache::Entry& entry, double seconds);
  double spare_seconds();

  KvOffloadOptions options_;
  StateManager& state_;
  PrefixCache& cache_;
  std::function<void()> wake_;
  std::vector<RecordStore*> stores_;
  std::optional<RecordCodec> codec_;       // if there is a store
  std::vector<RecordCodec> other_codecs_;  // for what a disk may have from other runs

  double spare_seconds_;
  Stopwatch since_counted_;
  std::optional<Stopwatch> since_prompts_began_;
  std::atomic<bool> failing_ = false;  // so that a full disk is reported once

  // On its way to the disk. The task reads these two, so they do not change while it lives.
  std::optional<PrefixCache::Entry> saving_;
  Time saving_since_;
  std::atomic<bool> giving_up_ = false;
  std::optional<AsyncTask<Segments>>
      writing_;  // gives those of its segments that are still missing
};

}  // namespace hf2q
