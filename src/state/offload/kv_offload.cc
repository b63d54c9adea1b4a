#include "state/offload/kv_offload.h"

#include <algorithm>

#include "base/log.h"

namespace hf2q {
namespace {

// The share of the engine's time that saving evicted prefixes may take, and how much of it can be
// saved up.
constexpr double kTimeShare = 0.05;
constexpr double kMaxSpareSeconds = 2;

// Saving keeps out of the way of first tokens, unless prompts follow one another for this long.
constexpr double kPatienceSeconds = 2;

constexpr double kFlushSeconds = 10;

// One task writes records until they come to this much.
constexpr uint64_t kWriteBytes = uint64_t{32} << 20;

// A record is of no use without those before it, so it counts as a little older than they are.
RecordStore::Time use_time(const Segment& segment, RecordStore::Time now) {
  return now - std::chrono::microseconds(segment.start / kSegmentTokens);
}

}  // namespace

KvOffload::KvOffload(KvOffloadOptions options, const StateMemory& memory, StateManager& state,
                     PrefixCache& cache, std::function<void()> wake)
    : options_(std::move(options)),
      state_(state),
      cache_(cache),
      wake_(wake ? std::move(wake) : [] {}),
      spare_seconds_(kMaxSpareSeconds) {
  if (options_.host) stores_.push_back(options_.host.get());
  if (options_.disk) stores_.push_back(options_.disk.get());
  if (stores_.empty()) return;
  const StateLayout& layout = state.layout();
  codec_.emplace(options_.model + options_.drafter_weights, layout, memory, options_.kv_scales);
  if (!options_.disk) return;
  if (auto unscaled = codec_->for_unscaled_records()) other_codecs_.push_back(std::move(*unscaled));
  if (!options_.drafter) return;
  const auto read_also = [&](const StateLayout& stored, const StateMemory& as_stored) {
    RecordCodec codec(options_.model, stored, as_stored, options_.kv_scales, layout.groups);
    if (auto unscaled = codec.for_unscaled_records()) other_codecs_.push_back(std::move(*unscaled));
    other_codecs_.push_back(std::move(codec));
  };
  read_also(without_drafter(layout, options_.drafter),
            memory.without_last_rows(options_.drafter.pools));
  if (!options_.drafter_weights.empty()) return;
  // An MTP head's records may have its last hidden state in the slot.
  StateLayout in_slots = without_drafter(layout, {.pools = 1, .groups = options_.drafter.groups});
  const Recurrent last_state = in_slots.add_recurrent(layout.rows.back().spec.width);
  read_also(in_slots, memory.with_state_in_slots(sizeof(float) * last_state.size));
}

std::unique_ptr<Fetch> KvOffload::fetch(const Fetch::Wanted& wanted, const Snapshot& held) {
  if (!codec_ || wanted.max_length < held.length() + kMinWorthFetching) return nullptr;
  std::vector<const RecordCodec*> codecs = {&*codec_};
  for (const RecordCodec& codec : other_codecs_) codecs.push_back(&codec);
  return std::make_unique<Fetch>(Fetch::Means{.codecs = std::move(codecs),
                                              .boundaries = cache_.boundaries(),
                                              .state = state_,
                                              .stores = stores_,
                                              .evict = [this] { return evict(); },
                                              .on_done = options_.disk ? wake_ : nullptr},
                                 wanted, held);
}

bool KvOffload::evict() {
  if (cache_.size() == 0) return give_up_saving();
  for (RecordStore* store : stores_) {
    const double seconds = spare_seconds();
    if (seconds <= 0) break;
    const Stopwatch stopwatch;
    save(*store, cache_.oldest(), seconds);
    spare_seconds_ -= stopwatch.seconds();
  }
  return cache_.evict();
}

// The task reads the snapshot's pages, so it must first end the record that it has in hand.
bool KvOffload::give_up_saving() {
  const Stopwatch stopwatch;
  giving_up_ = true;
  if (writing_) writing_->take();
  writing_.reset();
  giving_up_ = false;
  spare_seconds_ -= stopwatch.seconds();
  return std::exchange(saving_, std::nullopt).has_value();
}

void KvOffload::persist(bool prompts_run) {
  if (!prompts_run) {
    since_prompts_began_.reset();
  } else if (!since_prompts_began_) {
    since_prompts_began_.emplace();
  }
  if (!options_.disk || (writing_ && !writing_->done())) return;
  if (since_prompts_began_ && since_prompts_began_->seconds() < kPatienceSeconds) return;
  Segments missing = writing_ ? writing_->take() : Segments();
  writing_.reset();
  if (!missing.empty()) {
    writing_.emplace([this, rest = std::move(missing)] { return write_some(rest); }, wake_);
    return;
  }
  saving_ = cache_.take_unsaved();
  if (!saving_) return;
  saving_since_ = Time::clock::now();
  writing_.emplace([this] { return survey(*options_.disk, *saving_, saving_since_); }, wake_);
}

// On the task's thread. Gives the segments that are left.
KvOffload::Segments KvOffload::write_some(const Segments& missing) {
  auto next = missing.begin();
  for (uint64_t bytes = 0; next != missing.end() && bytes < kWriteBytes && !giving_up_; ++next) {
    Record record = codec_->save(*next, saving_->snapshot);
    bytes += record.size();
    if (!put(*options_.disk, *next, std::move(record), saving_since_)) return {};
  }
  return {next, missing.end()};
}

void KvOffload::flush() {
  if (!options_.disk) return;
  writing_.reset();
  const Stopwatch stopwatch;
  if (!saving_) saving_ = cache_.take_unsaved();
  for (; saving_ && stopwatch.seconds() < kFlushSeconds; saving_ = cache_.take_unsaved()) {
    save(*options_.disk, *saving_, kFlushSeconds - stopwatch.seconds());
  }
}

// Marks the records that the store has as used, and gives the segments of the others. Gives none
// for a sequence that is too short to be worth keeping, or too large for the store.
KvOffload::Segments KvOffload::survey(RecordStore& store, const PrefixCache::Entry& entry,
                                      Time now) const {
  if (entry.tokens.size() < kSegmentTokens) return {};
  Segments segments = codec_->segments_to_save(entry);
  uint64_t bytes = 0;
  for (const Segment& each : segments) bytes += record_bytes(each, codec_->state_bytes(each));
  if (bytes > store.room()) return {};
  std::erase_if(segments, [&](const Segment& segment) {
    return store.touch(segment.name(), use_time(segment, now));
  });
  return segments;
}

bool KvOffload::put(RecordStore& store, const Segment& segment, Record record, Time now) {
  seal(record);
  try {
    store.put(segment.name(), std::move(record), use_time(segment, now));
  } catch (const Error& error) {
    if (!failing_.exchange(true)) log::warning("prefixes are not being saved: {}", error.what());
    return false;
  }
  if (&store == stores_.back()) failing_ = false;
  return true;
}

// Here and now, starting no record after `seconds`.
void KvOffload::save(RecordStore& store, const PrefixCache::Entry& entry, double seconds) {
  const Stopwatch stopwatch;
  const Time now = Time::clock::now();
  for (const Segment& segment : survey(store, entry, now)) {
    if (stopwatch.seconds() > seconds) return;
    if (!put(store, segment, codec_->save(segment, entry.snapshot), now)) return;
  }
}

double KvOffload::spare_seconds() {
  const double earned = kTimeShare * std::exchange(since_counted_, {}).seconds();
  spare_seconds_ = std::min(spare_seconds_ + earned, kMaxSpareSeconds);
  return spare_seconds_;
}

}  // namespace hf2q
