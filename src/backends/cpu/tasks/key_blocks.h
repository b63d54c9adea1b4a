// Finding the keys and values that a token sees, a block at a time.
#pragma once

#include <algorithm>

#include "backends/cpu/state_pools.h"

namespace hf2q::cpu {

// Rows `first` to `end - 1` of a sequence or, with a `list`, the rows that it names there.
struct KeyRange {
  const int32_t* list = nullptr;
  int first = 0;
  int end = 0;

  // A place outside the range, which must not be empty, gives the nearest row inside it.
  int row(int place) const {
    place = std::clamp(place, first, end - 1);
    return list ? list[place] : place;
  }
};

// What the token with this index sees of a pool.
inline KeyRange visible_rows(const PagedState& rows, int index) {
  const Retention& retention = rows.spec.retention;
  const int end = (index + 1) / retention.tokens_per_row;
  return {.first = std::max(0, end - retention.window), .end = end};
}

// Points a block at the rows from `first_place` on.
inline void point_at(const SequenceRows& rows, const KeyRange& range, int first_place,
                     RowBlock& block) {
  const bool is_whole =
      !range.list && first_place >= range.first && first_place + kBlockRows <= range.end;
  if (is_whole && rows.share_a_page(first_place, kBlockRows)) {
    const std::byte* const first = rows.row(first_place);
    for (int i = 0; i < kBlockRows; ++i) block.rows[i] = first + i * rows.stride();
    return;
  }
  for (int i = 0; i < kBlockRows; ++i) block.rows[i] = rows.row(range.row(first_place + i));
}

}  // namespace hf2q::cpu
