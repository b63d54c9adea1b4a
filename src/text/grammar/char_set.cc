#include "text/grammar/char_set.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace hf2q {
namespace {

constexpr char32_t kLastCode = 0x10FFFF;
constexpr CharSet::Range kSurrogates = {0xD800, 0xDFFF};
constexpr int kCategories = UTF8PROC_CATEGORY_CO + 1;

std::array<std::vector<CharSet::Range>, kCategories> scan_categories() {
  std::array<std::vector<CharSet::Range>, kCategories> table;
  for (char32_t code = 0; code <= kLastCode; ++code) {
    auto& ranges = table[utf8proc_category(static_cast<utf8proc_int32_t>(code))];
    if (ranges.empty() || ranges.back().last + 1 != code) ranges.push_back({code, code});
    ranges.back().last = code;
  }
  return table;
}

}  // namespace

CharSet::CharSet(std::vector<Range> ranges) {
  std::sort(ranges.begin(), ranges.end());
  std::vector<Range> joined;
  for (const Range& range : ranges) {
    if (joined.empty() || range.first > joined.back().last + 1) joined.push_back(range);
    joined.back().last = std::max(joined.back().last, range.last);
  }
  for (const Range& range : joined) {
    const Range below = {range.first, std::min<char32_t>(range.last, kSurrogates.first - 1)};
    const Range above = {std::max<char32_t>(range.first, kSurrogates.last + 1),
                         std::min(range.last, kLastCode)};
    if (below.first <= below.last) ranges_.push_back(below);
    if (above.first <= above.last) ranges_.push_back(above);
  }
}

CharSet CharSet::all() { return between(0, kLastCode); }

CharSet CharSet::of(std::u32string_view members) {
  std::vector<Range> ranges;
  for (const char32_t code : members) ranges.push_back({code, code});
  return CharSet(std::move(ranges));
}

std::optional<CharSet> CharSet::category(std::string_view name) {
  static const auto table = scan_categories();
  std::vector<Range> found;
  for (const std::vector<Range>& ranges : table) {
    const auto sample = static_cast<utf8proc_int32_t>(ranges.at(0).first);
    if (!name.empty() && std::string_view(utf8proc_category_string(sample)).starts_with(name)) {
      found.insert(found.end(), ranges.begin(), ranges.end());
    }
  }
  if (found.empty()) return std::nullopt;
  return CharSet(std::move(found));
}

CharSet CharSet::operator|(const CharSet& other) const {
  std::vector<Range> both = ranges_;
  both.insert(both.end(), other.ranges_.begin(), other.ranges_.end());
  return CharSet(std::move(both));
}

CharSet CharSet::operator~() const {
  std::vector<Range> gaps;
  char32_t next = 0;
  for (const Range& range : ranges_) {
    if (range.first > next) gaps.push_back({next, range.first - 1});
    next = range.last + 1;
  }
  if (next <= kLastCode) gaps.push_back({next, kLastCode});
  return CharSet(std::move(gaps));
}

CharSet::Overlap CharSet::overlap(Range range) const {
  const auto found = std::partition_point(ranges_.begin(), ranges_.end(),
                                          [&](const Range& r) { return r.last < range.first; });
  if (found == ranges_.end() || found->first > range.last) return Overlap::kNone;
  return found->first <= range.first && found->last >= range.last ? Overlap::kAll : Overlap::kSome;
}

}  // namespace hf2q
