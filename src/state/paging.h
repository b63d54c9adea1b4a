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

}  // namespace hf2q
