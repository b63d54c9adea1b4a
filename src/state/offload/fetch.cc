#include "state/offload/fetch.h"

#include <algorithm>
#include <numeric>

#include "base/log.h"
#include "base/stopwatch.h"
#include "state/paging.h"
#include "state/prefix_cache.h"

namespace hf2q {
namespace {

// One task reads records until it has this much, and a step may lie between two tasks.
constexpr uint64_t kReadBytes = uint64_t{128} << 20;

std::shared_ptr<const Record> get_from_any(std::span<RecordStore* const> stores,
                                           const RecordName& name, uint64_t maximum) {
  for (const RecordStore* store : stores) {
    if (std::shared_ptr<const Record> record = store->get(name, maximum)) return record;
  }
  return nullptr;
}

}  // namespace

Fetch::Fetch(Means means, const Wanted& wanted, const Snapshot& held)
    : means_(std::move(means)),
      scope_(wanted.scope),
      tokens_(wanted.tokens.begin(), wanted.tokens.end()),
      max_length_(wanted.max_length),
      held_(held.length()),
      stores_{means_.host, means_.disk} {
  std::erase(stores_, nullptr);
  const std::vector<Retention>& groups = means_.state.layout().groups;
  const int start = held.length() / kSegmentTokens * kSegmentTokens;
  runs_.resize(groups.size());
  for (int group = 0; group < std::ssize(groups); ++group) {
    if (groups[group].window != kUnbounded) continue;
    const std::span<const Reference> full = held.pages(group, 0, full_pages(groups[group], start));
    runs_[group].pages.assign(full.begin(), full.end());
  }
  start_looking();
}

void Fetch::start_looking() {
  route_ = {};
  looking_.emplace([this] { return find_best_route(); }, means_.on_done);
}

Fetch::Route Fetch::find_best_route() const {
  Route best;
  for (const RecordCodec* codec : means_.codecs) {
    Route route = find_route(*codec);
    route.codec = codec;
    if (route.length > best.length) best = std::move(route);
  }
  for (const Segment& segment : best.segments) {
    const bool is_in_memory = means_.host != nullptr && means_.host->get(segment.name(), 0);
    best.disk_bytes.push_back(is_in_memory ? 0 : best.codec->state_bytes(segment));
  }
  return best;
}

// A fetch that stops gives nothing, so the rest of its reading stands against all its tokens.
bool Fetch::is_worth_reading(size_t first) {
  const std::span<const uint64_t> rest = std::span(route_.disk_bytes).subspan(first);
  const uint64_t bytes = std::accumulate(rest.begin(), rest.end(), uint64_t{0});
  return bytes == 0 || means_.rates.choose_reading(bytes, route_.length - held_);
}

// Follows the tokens for as long as their records are there, and then goes back to the last tip.
Fetch::Route Fetch::find_route(const RecordCodec& codec) const {
  std::vector<Segment> wanted = codec.segments(scope_, tokens_);
  wanted.erase(wanted.begin(), wanted.begin() + held_ / kSegmentTokens);
  auto last = std::find_if(wanted.begin(), wanted.end() - 1, [&](const Segment& segment) {
    return !get_from_any(stores_, segment.name(), 0);
  });
  for (Route best{.length = held_ + kMinWorthFetching - 1};; --last) {
    for (RecordStore* store : stores_) try_tips(*last, *store, best);
    if (!best.segments.empty()) {
      best.segments.insert(best.segments.begin(), wanted.begin(), last);
      return best;
    }
    if (last == wanted.begin()) return {};
  }
}

// Looks for a tip that starts where `wanted` does, and resumes later than `best`.
void Fetch::try_tips(const Segment& wanted, RecordStore& store, Route& best) const {
  for (const RecordName& name : store.list(folder_after(wanted.before))) {
    if (best.length >= std::min(wanted.end(), max_length_)) return;
    const auto head = name.is_tip() ? store.get(name, kRecordHeadBytes) : nullptr;
    if (!head) continue;
    const std::optional<Segment> tip = claimed_segment(*head);
    if (!tip || tip->start != wanted.start || tip->name() != name) {
      log::warning("dropping the cache record {}/{}: its head is damaged", name.folder, name.file);
      store.remove(name);
      continue;
    }
    const int common = common_prefix(tip->tokens, wanted.tokens);
    const int boundary = common == std::ssize(tip->tokens)
                             ? tip->start + common
                             : means_.boundaries.last(tokens_, tip->start + common);
    const int length = std::min({boundary, max_length_, tip->end()});
    if (length > std::max(best.length, tip->start) &&
        length >= earliest_length(means_.state.layout(), tip->end())) {
      best = {{*tip}, length};
    }
  }
}

void Fetch::start_reading(size_t first) {
  if (first == route_.segments.size()) return;
  reading_.emplace([this, first] { return read(first); }, means_.on_done);
}

// None, if one is missing or damaged.
Fetch::Records Fetch::read(size_t first) const {
  const std::span<const Segment> rest = std::span(route_.segments).subspan(first);
  Records records;
  for (uint64_t bytes = 0; records.all.size() < rest.size() && bytes < kReadBytes;) {
    const Stopwatch stopwatch;
    const Segment& segment = rest[records.all.size()];
    const RecordName name = segment.name();
    const uint64_t state_bytes = route_.codec->state_bytes(segment);
    // One byte more shows a file that is too long.
    auto record = get_from_any(stores_, name, record_bytes(segment, state_bytes) + 1);
    if (!record) return {};
    if (const auto damage = find_damage(*record, segment, state_bytes)) {
      log::warning("dropping the cache record {}/{}: {}", name.folder, name.file, *damage);
      // Those after it may have suffered too, and all will be saved again once they are computed.
      for (const Segment& suspect : rest.subspan(records.all.size())) {
        for (RecordStore* store : stores_) store->remove(suspect.name());
      }
      return {};
    }
    bytes += record->size();
    if (const uint64_t from_disk = route_.disk_bytes[first + records.all.size()]) {
      records.disk_bytes += from_disk;
      records.disk_seconds += stopwatch.seconds();
    }
    records.all.push_back(std::move(record));
  }
  return records;
}

bool Fetch::advance(bool may_read) {
  if (looking_) {
    if (!looking_->done()) return false;
    if (route_.segments.empty()) route_ = looking_->take();
    if (!route_.segments.empty() && !may_read) return false;
    looking_.reset();
    if (is_worth_reading(0)) {
      start_reading(0);
    } else if (stores_.size() > 1) {
      stores_.pop_back();  // host memory alone may still have a part
      start_looking();
    }
    return true;
  }
  if (!reading_ || !reading_->done()) return false;
  const Records records = reading_->take();
  reading_.reset();
  if (records.disk_bytes > 0) means_.rates.note_read(records.disk_bytes, records.disk_seconds);
  const size_t next = loaded_ + records.all.size();
  if (records.all.empty() || !is_worth_reading(next)) return true;
  start_reading(next);
  for (const auto& record : records.all) {
    if (!load(route_.segments[loaded_], *record)) {
      reading_.reset();
      break;
    }
    ++loaded_;
  }
  return true;
}

bool Fetch::load(const Segment& segment, const Record& record) {
  const std::vector<PageRange> ranges = route_.codec->ranges(segment);
  std::vector<std::vector<Reference>> pages;
  for (const PageRange& range : ranges) {
    std::vector<Reference>& taken = pages.emplace_back();
    while (std::ssize(taken) < range.end - range.first) {
      if (Reference page = means_.state.take(range.group)) {
        taken.push_back(std::move(page));
      } else if (!means_.evict()) {
        return false;
      }
    }
  }
  if (!route_.codec->load(segment, record, pages)) return false;

  for (size_t i = 0; i < ranges.size(); ++i) {
    if (ranges[i].group == kSlotGroup) {
      slot_ = pages[i].front();
      continue;
    }
    PageRun& run = runs_[ranges[i].group];
    // Only the last tip's windows count.
    if (means_.state.layout().groups[ranges[i].group].window != kUnbounded) run.pages.clear();
    if (run.pages.empty()) run.first = ranges[i].first;
    run.pages.insert(run.pages.end(), pages[i].begin(), pages[i].end());
  }
  return true;
}

std::optional<SequenceId> Fetch::restore() {
  if (route_.segments.empty() || loaded_ < route_.segments.size()) return std::nullopt;
  return means_.state.restore(
      means_.state.assemble(route_.segments.back().end(), std::move(runs_), std::move(slot_)),
      route_.length);
}

}  // namespace hf2q
