#include "state/offload/kv_offload.h"

#include <algorithm>
#include <cmath>

namespace hf2q {
namespace {

// The share of the engine's time that evictions may wait for, and how much of it can be
// saved up.
constexpr double kTimeShare = 0.05;
constexpr double kMaxSpareSeconds = 2;

// Saving keeps out of the way of first tokens, unless prompts follow one another for this long.
constexpr double kPatienceSeconds = 2;

constexpr double kFlushSeconds = 10;

// Writing to the disk can pause after this much.
constexpr uint64_t kWriteBytes = uint64_t{32} << 20;

// About this much of host memory may go to copies of what is still in the pools.
constexpr double kCopiedShare = 1.0 / 3;

bool is_half_full(const StateManager& state) {
  const StateCapacity used = state.used();
  const StateCapacity capacity = state.capacity();
  for (size_t group = 0; group < used.pages.size(); ++group) {
    if (2 * used.pages[group] > capacity.pages[group]) return true;
  }
  return 2 * used.slots > capacity.slots;
}

}  // namespace

KvOffload::KvOffload(KvOffloadOptions options, const StateMemory& memory, StateManager& state,
                     PrefixCache& cache, std::function<void()> wake)
    : options_(std::move(options)),
      state_(state),
      cache_(cache),
      wake_(wake ? std::move(wake) : [] {}),
      spare_seconds_(kMaxSpareSeconds),
      host_{options_.host.get()},
      disk_{options_.disk.get(), kWriteBytes} {
  if (!options_.host && !options_.disk) return;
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
                                              .host = options_.host.get(),
                                              .disk = options_.disk.get(),
                                              .rates = options_.rates,
                                              .evict = [this] { return evict(); },
                                              .on_done = options_.disk ? wake_ : nullptr},
                                 wanted, held);
}

bool KvOffload::evict() {
  if (cache_.size() > 0) {
    if (codec_ && !others_stream_) save_before_evicting(cache_.oldest());
    return cache_.evict();
  }
  std::optional<Saving>& saving = to_disk_ ? to_disk_ : to_host_;
  const bool held_pages = saving.has_value();
  const Stopwatch stopwatch;
  saving.reset();
  spare_seconds_ -= stopwatch.seconds();
  return held_pages;
}

void KvOffload::save_before_evicting(const PrefixCache::Entry& entry) {
  const auto finish = [this](std::optional<Saving>& saving) {
    const double seconds = spare_seconds();
    const Stopwatch stopwatch;
    if (saving) saving->finish(seconds);
    saving.reset();
    spare_seconds_ -= stopwatch.seconds();
  };
  if (to_host_ && to_host_->entry().last_use <= entry.last_use) finish(to_host_);
  for (Saving::Destination* to : {&host_, &disk_}) {
    const bool has_it = to == &host_ && entry.last_use <= copied_through_;
    if (to->store == nullptr || has_it || spare_seconds() <= 0) continue;
    std::optional<Saving> saving;
    start(saving, entry, *to);
    finish(saving);
  }
}

void KvOffload::start(std::optional<Saving>& saving, PrefixCache::Entry entry,
                      Saving::Destination& to) {
  if (codec_) saving.emplace(std::move(entry), *codec_, to, wake_);
}

void KvOffload::persist(const Activity& activity) {
  others_stream_ = activity.others_stream;
  if (options_.host) copy_ahead();
  if (options_.disk) persist_to_disk(activity.prompts_run);
}

// Keeps the oldest entries in host memory too, as if all were of one size.
void KvOffload::copy_ahead() {
  if (to_host_ && to_host_->advance()) return;
  to_host_.reset();
  if (!is_half_full(state_)) return;
  const double share = kCopiedShare * static_cast<double>(options_.host->room()) /
                       static_cast<double>(state_.layout().bytes(state_.capacity()));
  const auto count = static_cast<int>(std::ceil(std::min(share, 1.0) * cache_.size()));
  if (std::optional<PrefixCache::Entry> entry = cache_.oldest_after(copied_through_, count)) {
    copied_through_ = entry->last_use;
    start(to_host_, std::move(*entry), host_);
  }
}

void KvOffload::persist_to_disk(bool prompts_run) {
  if (!prompts_run) {
    since_prompts_began_.reset();
  } else if (!since_prompts_began_) {
    since_prompts_began_.emplace();
  }
  if (since_prompts_began_ && since_prompts_began_->seconds() < kPatienceSeconds) return;
  if (to_disk_ && to_disk_->advance()) return;
  to_disk_.reset();
  if (std::optional<PrefixCache::Entry> entry = cache_.take_unsaved())
    start(to_disk_, std::move(*entry), disk_);
}

void KvOffload::flush() {
  if (!options_.disk) return;
  for (const Stopwatch stopwatch; stopwatch.seconds() < kFlushSeconds;) {
    if (to_disk_) to_disk_->finish(kFlushSeconds - stopwatch.seconds());
    to_disk_.reset();
    std::optional<PrefixCache::Entry> entry = cache_.take_unsaved();
    if (!entry) return;
    start(to_disk_, std::move(*entry), disk_);
  }
}

double KvOffload::spare_seconds() {
  const double earned = kTimeShare * std::exchange(since_counted_, {}).seconds();
  spare_seconds_ = std::min(spare_seconds_ + earned, kMaxSpareSeconds);
  return spare_seconds_;
}

}  // namespace hf2q
