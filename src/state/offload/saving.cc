#include "state/offload/saving.h"

#include "base/log.h"

namespace hf2q {

Saving::Saving(PrefixCache::Entry entry, const RecordCodec& codec, Destination& destination,
               std::function<void()> on_pause)
    : entry_(std::move(entry)),
      codec_(codec),
      destination_(destination),
      on_pause_(std::move(on_pause)) {
  // A step that was launched ahead may still be writing past the snapshot's end, in its last page.
  // So the first piece waits for `advance`, by when that step has ended.
  task_ = std::make_unique<Task>([this] { return survey(); }, on_pause_);
}

bool Saving::advance() { return task_ && (!task_->done() || start_next_piece()); }

void Saving::finish(double seconds) {
  deadline_ = age_.seconds() + seconds;
  while (task_) start_next_piece();
}

bool Saving::start_next_piece() {
  Segments missing = std::exchange(task_, nullptr)->take();
  if (missing.empty()) return false;
  task_ = std::make_unique<Task>([this, rest = std::move(missing)] { return write_piece(rest); },
                                 on_pause_);
  return true;
}

// Marks the records that the store has as used. Gives no segments for a sequence that is too short
// to be worth keeping, or too large for the store.
Saving::Segments Saving::survey() const {
  if (entry_.tokens.size() < kSegmentTokens) return {};
  Segments segments = codec_.segments_to_save(entry_);
  uint64_t bytes = 0;
  for (const Segment& each : segments) bytes += record_bytes(each, codec_.state_bytes(each));
  if (bytes > destination_.store->room()) return {};
  std::erase_if(segments, [&](const Segment& segment) {
    return destination_.store->touch(segment.name(), use_time(segment));
  });
  return segments;
}

Saving::Segments Saving::write_piece(const Segments& missing) const {
  auto next = missing.begin();
  for (uint64_t bytes = 0; next != missing.end() && bytes < destination_.piece_bytes; ++next) {
    if (age_.seconds() > deadline_) return {};
    Record record = codec_.save(*next, entry_.snapshot);
    bytes += record.size();
    seal(record);
    try {
      destination_.store->put(next->name(), std::move(record), use_time(*next));
    } catch (const Error& error) {
      if (!destination_.failing.exchange(true))
        log::warning("prefixes are not being saved: {}", error.what());
      return {};
    }
    destination_.failing = false;
  }
  return {next, missing.end()};
}

// A record is of no use without those before it, so it counts as a little older than they are.
RecordStore::Time Saving::use_time(const Segment& segment) const {
  return began_ - std::chrono::microseconds(segment.start / kSegmentTokens);
}

}  // namespace hf2q
