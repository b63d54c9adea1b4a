// What lies behind the prefix cache: host memory, a disk, both or neither.
//
// Snapshots are saved on other threads: to the disk soon after they are made or used, and to host
// memory, oldest first, as the pools fill up. So evicting one seldom has to wait. It waits only if
// no other request would stall, and for a small share of the engine's time. What misses its turn is
// merely not kept.
//
// One thread uses a KvOffload: that of the program.
#pragma once

#include <memory>

#include "base/stopwatch.h"
#include "graph/graph.h"
#include "state/offload/fetch.h"
#include "state/offload/saving.h"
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
  FetchRates rates;  // as far as they are known at the start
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

  struct Activity {
    bool prompts_run = false;    // which writing to the disk keeps out of the way of
    bool others_stream = false;  // so that waiting for one request's room would stall another
  };

  // Moves the saving on. Call once a step.
  void persist(const Activity& activity);

  // How long a step took that computed so many tokens of prompts.
  void note_prefill(int tokens, double seconds) { options_.rates.note_prefill(tokens, seconds); }

  // Writes what the disk still lacks, the latest first, for a few seconds at most.
  void flush();

 private:
  void persist_to_disk(bool prompts_run);
  void copy_ahead();
  void save_before_evicting(const PrefixCache::Entry& entry);
  void start(std::optional<Saving>& saving, PrefixCache::Entry entry, Saving::Destination& to);
  double spare_seconds();

  KvOffloadOptions options_;
  StateManager& state_;
  PrefixCache& cache_;
  std::function<void()> wake_;
  std::optional<RecordCodec> codec_;       // if there is a store
  std::vector<RecordCodec> other_codecs_;  // for what a disk may have from other runs

  double spare_seconds_;
  Stopwatch since_counted_;
  std::optional<Stopwatch> since_prompts_began_;
  bool others_stream_ = false;
  uint64_t copied_through_ = 0;  // entries up to this `last_use` have been sent to host memory

  Saving::Destination host_;
  Saving::Destination disk_;
  std::optional<Saving> to_host_;
  std::optional<Saving> to_disk_;
};

}  // namespace hf2q
