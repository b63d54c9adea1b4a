#include "state/offload/record_codec.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "quant/half.h"
#include "state/paging.h"

namespace hf2q {
namespace {

// Spelt out field by field, since the names of stored records follow from this text.
std::string describe(const StateLayout& layout) {
  std::string text;
  for (const PagedState& rows : layout.rows) {
    const Retention& retention = rows.spec.retention;
    text += fmt::format("rows {} {} {} {} {} {:d} {}\n", rows.group, rows.spec.width,
                        info(rows.spec.type).name, retention.tokens_per_row, retention.window,
                        retention.history_only, retention.page_rows());
  }
  for (const Recurrent& state : layout.recurrent) text += fmt::format("slot {}\n", state.size);
  return text;
}

std::string describe(const std::vector<float>& kv_scales) {
  std::string text;
  for (size_t id = 0; id < kv_scales.size(); ++id) {
    if (kv_scales[id] != 1) text += fmt::format("scale {} {}\n", id, std::ilogb(kv_scales[id]));
  }
  return text;
}

// False if one of them has overflowed.
bool scale_halves(std::span<std::byte> bytes, float factor) {
  for (size_t at = 0; at < bytes.size(); at += sizeof(uint16_t)) {
    uint16_t half = 0;
    std::memcpy(&half, &bytes[at], sizeof half);
    if (!std::isfinite(f16_to_float(half))) return false;
    half = float_to_f16(f16_to_float(half) * factor);
    std::memcpy(&bytes[at], &half, sizeof half);
  }
  return true;
}

std::vector<int32_t> numbers_of(std::span<const Reference> pages) {
  std::vector<int32_t> numbers;
  for (const Reference& page : pages) {
    HF2Q_CHECK(page);
    numbers.push_back(page.number());
  }
  return numbers;
}

}  // namespace

RecordCodec::RecordCodec(std::string model, StateLayout layout, StateMemory memory,
                         std::vector<float> kv_scales, std::vector<Retention> all_groups)
    : model_(std::move(model)),
      layout_(std::move(layout)),
      memory_(std::move(memory)),
      kv_scales_(std::move(kv_scales)),
      all_are_tips_(rewinds_freely(layout_)) {
  kv_scales_.resize(layout_.rows.size(), 1);
  identity_ = fmt::format("{}\n{}\n{}{}", model_, memory_.format(), describe(layout_),
                          describe(kv_scales_));
  for (const Retention& retention : layout_.groups) {
    all_are_tips_ &= kSegmentTokens % (retention.page_rows() * retention.tokens_per_row) == 0;
  }
  if (!all_groups.empty()) layout_.groups = std::move(all_groups);
}

// Where codes keep their scales is the back end's own, and what needs scaling up has lost its bits.
std::optional<RecordCodec> RecordCodec::for_unscaled_records() const {
  const auto converts = [&](const PagedState& rows) {
    return kv_scales_[rows.id] == 1 || (kv_scales_[rows.id] < 1 && rows.spec.type == DType::kF16);
  };
  if (describe(kv_scales_).empty() || !std::ranges::all_of(layout_.rows, converts)) return {};
  RecordCodec codec(model_, layout_, memory_, {});
  codec.all_are_tips_ = all_are_tips_;
  codec.kv_scales_ = kv_scales_;
  codec.scales_on_loading_ = true;
  return codec;
}

std::vector<Segment> RecordCodec::segments(const CacheScope& scope,
                                           std::span<const Token> tokens) const {
  std::vector<Segment> segments;
  std::string origin = identity_;
  if (!scope.adapter.empty()) origin += fmt::format("adapter {}\n", scope.adapter);
  if (!scope.salt.empty()) origin += "salt " + scope.salt;
  PrefixDigest before = first_digest(origin);
  for (int start = 0; start < std::ssize(tokens); start += kSegmentTokens) {
    const auto own = tokens.subspan(start, std::min<size_t>(kSegmentTokens, tokens.size() - start));
    segments.push_back({.before = before,
                        .start = start,
                        .tokens = {own.begin(), own.end()},
                        .tip = all_are_tips_ || start + kSegmentTokens >= std::ssize(tokens)});
    before = digest_after(before, own);
  }
  return segments;
}

std::vector<Segment> RecordCodec::segments_to_save(const PrefixCache::Entry& entry) const {
  std::vector<Segment> all = segments(entry.scope, entry.tokens);
  all.back().guard = static_cast<int>(entry.tokens.size()) - entry.snapshot.length();
  HF2Q_CHECK(all.back().end() > all.back().start);
  if (all.size() > 1 && !all_are_tips_ &&
      earliest_length(layout_, all.back().end()) <= all.back().start) {
    Segment before_last = all[all.size() - 2];
    before_last.tip = true;
    all.push_back(std::move(before_last));
  }
  return all;
}

std::vector<PageRange> RecordCodec::ranges(const Segment& segment) const {
  std::vector<PageRange> ranges;
  const int length = segment.end();
  for (int group = 0; group < std::ssize(layout_.groups); ++group) {
    const Retention& retention = layout_.groups[group];
    const int end = segment.tip ? end_page(retention, length) : full_pages(retention, length);
    if (retention.window == kUnbounded) {
      ranges.push_back({group, full_pages(retention, segment.start), end});
    } else if (segment.tip) {
      ranges.push_back({group, first_live_page(retention, length), end});
    }
  }
  if (segment.tip && !layout_.recurrent.empty()) ranges.push_back({kSlotGroup, 0, 1});
  return ranges;
}

uint64_t RecordCodec::bytes(const PageRange& range) const {
  return memory_.bytes(range.group) * (range.end - range.first);
}

uint64_t RecordCodec::state_bytes(const Segment& segment) const {
  uint64_t total = 0;
  for (const PageRange& range : ranges(segment)) total += bytes(range);
  return total;
}

Record RecordCodec::save(const Segment& segment, const Snapshot& snapshot) const {
  Record record = start_record(segment, state_bytes(segment));
  size_t offset = state_offset(segment);
  for (const PageRange& range : ranges(segment)) {
    const std::span<const Reference> pages =
        range.group == kSlotGroup ? std::span(&snapshot.slot(), 1)
                                  : snapshot.pages(range.group, range.first, range.end);
    memory_.save(range.group, numbers_of(pages), std::span(record).subspan(offset, bytes(range)));
    offset += bytes(range);
  }
  return record;
}

// Each page has that of every pool of the group in turn.
bool RecordCodec::scale_pages(int group, std::span<std::byte> pages) const {
  while (!pages.empty()) {
    for (const PagedState& rows : layout_.rows) {
      if (rows.group != group) continue;
      const size_t size =
          stored_bytes(rows.spec.type, rows.spec.width) * rows.spec.retention.page_rows();
      if (rows.spec.type == DType::kF16 && !scale_halves(pages.first(size), kv_scales_[rows.id])) {
        return false;
      }
      pages = pages.subspan(size);
    }
  }
  return true;
}

bool RecordCodec::load(const Segment& segment, const Record& record,
                       std::span<const std::vector<Reference>> pages) const {
  size_t offset = state_offset(segment);
  auto next = pages.begin();
  std::vector<std::byte> scaled;
  for (const PageRange& range : ranges(segment)) {
    std::span<const std::byte> state = std::span(record).subspan(offset, bytes(range));
    if (scales_on_loading_ && range.group != kSlotGroup) {
      scaled.assign(state.begin(), state.end());
      if (!scale_pages(range.group, scaled)) return false;
      state = scaled;
    }
    memory_.load(range.group, numbers_of(*next++), state);
    offset += bytes(range);
  }
  return true;
}

}  // namespace hf2q
