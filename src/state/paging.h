// Which pages of a group a sequence of some length has.
#pragma once

#include <algorithm>

#include "base/arithmetic.h"
#include "graph/state_layout.h"

namespace hf2q {

// The first page that any later token can read.
inline int first_live_page(const Retention& retention, int length) {
  return std::max(0, length - (retention.window - 1)) / retention.page_rows();
}

// One past the last page that has a row.
inline int end_page(const Retention& retention, int length) {
  return static_cast<int>(
      ceil_div<int64_t>(length / retention.tokens_per_row, retention.page_rows()));
}

// How many pages will never be written again.
inline int full_pages(const Retention& retention, int length) {
  return length / retention.tokens_per_row / retention.page_rows();
}

// The least length to which the sequence can go back. Unbounded rows go back to 0, a window as far
// as its pages reach, and recurrent state not at all.
inline int earliest_length(const StateLayout& layout, int length) {
  int earliest = layout.recurrent.empty() ? 0 : length;
  for (const Retention& retention : layout.groups) {
    if (const int first = first_live_page(retention, length); first > 0) {
      earliest = std::max(earliest, first * retention.page_rows() + retention.window - 1);
    }
  }
  return earliest;
}

// Whether every sequence can go back to any shorter length.
inline bool rewinds_freely(const StateLayout& layout) {
  return layout.recurrent.empty() &&
         std::all_of(layout.groups.begin(), layout.groups.end(),
                     [](const Retention& retention) { return retention.window == kUnbounded; });
}

}  // namespace hf2q
