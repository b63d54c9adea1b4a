// One entry of the prefix cache on its way to one store, on another thread. It holds the entry's
// snapshot, so that no page is reused or written before its copy is done.
//
// The program's thread makes, uses and destroys it.
#pragma once

#include <atomic>
#include <limits>

#include "base/stopwatch.h"
#include "state/offload/async_task.h"
#include "state/offload/record_codec.h"
#include "state/offload/store.h"

namespace hf2q {

class Saving {
 public:
  // It must outlive the savings that go to it.
  struct Destination {
    RecordStore* store = nullptr;
    // Between two calls of `advance`, records are written until they come to this much.
    uint64_t piece_bytes = std::numeric_limits<uint64_t>::max();
    std::atomic<bool> failing = false;  // so that a full disk is reported once
  };

  // `on_pause` is called from the other thread, when `advance` can move on.
  Saving(PrefixCache::Entry entry, const RecordCodec& codec, Destination& destination,
         std::function<void()> on_pause);
  Saving(const Saving&) = delete;
  Saving& operator=(const Saving&) = delete;

  // Waits for the record that is being written, and gives up the rest.
  ~Saving() { deadline_ = 0; }

  // Starts the next piece, if the last is done. False once there is nothing more to do.
  bool advance();

  // Waits until it is done. No record is started after `seconds`.
  void finish(double seconds);

  const PrefixCache::Entry& entry() const { return entry_; }

 private:
  using Segments = std::vector<Segment>;
  using Task = AsyncTask<Segments>;

  // On the other thread. Each gives the segments that the store still lacks.
  Segments survey() const;
  Segments write_piece(const Segments& missing) const;

  bool start_next_piece();
  RecordStore::Time use_time(const Segment& segment) const;

  const PrefixCache::Entry entry_;
  const RecordCodec& codec_;
  Destination& destination_;
  const std::function<void()> on_pause_;
  const RecordStore::Time began_ = RecordStore::Time::clock::now();
  const Stopwatch age_;
  std::atomic<double> deadline_ = std::numeric_limits<double>::infinity();  // an age
  std::unique_ptr<Task> task_;
};

}  // namespace hf2q
