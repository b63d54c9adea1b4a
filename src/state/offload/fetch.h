// Brings a prompt's longest stored prefix back into the pools, while steps go on. Records are
// found, read and checked by tasks, and only copied into pages on the engine's thread.
//
// A tip serves a prompt as an entry of the prefix cache does: up to their last common boundary, or
// to its end if the prompt has all its tokens.
//
// A fetch that meets a missing or damaged record, or finds no room, ends with nothing. So does
// one whose records on the disk would take longer to read than its tokens to compute.
#pragma once

#include <functional>
#include <optional>

#include "state/offload/async_task.h"
#include "state/offload/fetch_rates.h"
#include "state/offload/record_codec.h"
#include "state/offload/store.h"

namespace hf2q {

// Fewer tokens than this are quicker to compute than to fetch.
constexpr int kMinWorthFetching = 64;

class Fetch {
 public:
  // All of it must outlive the fetch.
  struct Means {
    std::vector<const RecordCodec*> codecs;  // the preferred first; all have the same groups
    const Boundaries& boundaries;
    StateManager& state;
    RecordStore* host = nullptr;  // either may be absent
    RecordStore* disk = nullptr;
    FetchRates& rates;
    std::function<bool()> evict;    // frees something in the pools, or says that it cannot
    std::function<void()> on_done;  // for tasks
  };

  struct Wanted {
    CacheScope scope;
    std::span<const Token> tokens;
    int max_length = 0;  // at which to resume
  };

  // `held` is the start of the tokens that is in the pools already. Its full pages are shared.
  Fetch(Means means, const Wanted& wanted, const Snapshot& held);

  // Does what is ready, and says whether anything was. Records take much memory on their way, so a
  // fetch starts on them only if it `may_read`.
  bool advance(bool may_read);

  bool reading() const { return reading_.has_value(); }
  bool done() const { return !looking_ && !reading_; }

  // Once it is done: a new sequence with more of the tokens than were held, or nothing.
  std::optional<SequenceId> restore();

 private:
  struct Route {
    std::vector<Segment> segments;  // the last is a tip
    int length = 0;                 // at which to resume from it
    const RecordCodec* codec = nullptr;
    std::vector<uint64_t> disk_bytes;  // of each segment; 0 if host memory has it
  };
  struct Records {
    std::vector<std::shared_ptr<const Record>> all;
    uint64_t disk_bytes = 0;
    double disk_seconds = 0;
  };

  void start_looking();
  Route find_best_route() const;
  Route find_route(const RecordCodec& codec) const;
  bool is_worth_reading(size_t first);
  void try_tips(const Segment& wanted, RecordStore& store, Route& best) const;
  void start_reading(size_t first);
  Records read(size_t first) const;
  bool load(const Segment& segment, const Record& record);

  const Means means_;
  const CacheScope scope_;
  const std::vector<Token> tokens_;
  const int max_length_;
  const int held_;
  std::vector<RecordStore*> stores_;  // the quickest first
  Route route_;
  size_t loaded_ = 0;  // of the route's segments
  std::vector<PageRun> runs_;
  Reference slot_;

  std::optional<AsyncTask<Route>> looking_;
  std::optional<AsyncTask<Records>> reading_;
};

}  // namespace hf2q
