#include "state/archive/record_codec.h"

#include <algorithm>

#include "state/paging.h"

namespace hf2q {
namespace {

// Spelt out field by field, since the names of stored records follow from this text.
std::string describe(const StateLayout& layout) {
  std::string text;
  for (const Rows& rows : layout.rows) {
    const Retention& retention = rows.spec.retention;
    text += fmt::format("rows {} {} {} {} {} {:d} {}\n", rows.group, rows.spec.width,
                        info(rows.spec.type).name, retention.tokens_per_row, retention.window,
                        retention.history_only, retention.page_rows());
  }
  for (const Recurrent& state : layout.recurrent) text += fmt::format("slot {}\n", state.size);
  return text;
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

RecordCodec::RecordCodec(const std::string& model, StateLayout layout, StateMemory memory)
    : layout_(std::move(layout)),
      memory_(std::move(memory)),
      first_digest_(
          first_digest(fmt::format("{}\n{}\n{}", model, memory_.format(), describe(layout_)))),
      all_are_tips_(rewinds_freely(layout_)) {
  for (const Retention& retention : layout_.groups) {
    all_are_tips_ &= kSegmentTokens % (retention.page_rows() * retention.tokens_per_row) == 0;
  }
}

std::vector<Segment> RecordCodec::segments(std::span<const Token> tokens) const {
  std::vector<Segment> segments;
  PrefixDigest before = first_digest_;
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

std::vector<Segment> RecordCodec::segments_to_save(std::span<const Token> tokens) const {
  std::vector<Segment> all = segments(tokens);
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

void RecordCodec::load(const Segment& segment, const Record& record,
                       std::span<const std::vector<Reference>> pages) const {
  settle();
  size_t offset = state_offset(segment);
  auto next = pages.begin();
  for (const PageRange& range : ranges(segment)) {
    memory_.load(range.group, numbers_of(*next++), std::span(record).subspan(offset, bytes(range)));
    offset += bytes(range);
  }
}

}  // namespace hf2q
