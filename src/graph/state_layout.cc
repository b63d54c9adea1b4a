#include "graph/state_layout.h"

#include <algorithm>
#include <bit>

#include "base/error.h"

namespace hf2q {

int Retention::page_rows() const {
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::clamp(window, 4, 64))));
}

PagedState StateLayout::add(const PagedStateSpec& spec) {
  const Retention& retention = spec.retention;
  HF2Q_CHECK(spec.width > 0 && retention.window > 0 && retention.tokens_per_row > 0);
  HF2Q_CHECK(retention.tokens_per_row == 1 || retention.window == kUnbounded);
  const auto group = std::find(groups.begin(), groups.end(), retention) - groups.begin();
  if (group == std::ssize(groups)) groups.push_back(retention);
  rows.push_back({static_cast<int>(rows.size()), static_cast<int>(group), spec});
  return rows.back();
}

Recurrent StateLayout::add_recurrent(int size) {
  recurrent.push_back({static_cast<int>(recurrent.size()), size});
  return recurrent.back();
}

uint64_t StateLayout::page_bytes(int group) const {
  uint64_t row_bytes = 0;
  for (const PagedState& pool : rows) {
    if (pool.group == group) row_bytes += stored_bytes(pool.spec.type, pool.spec.width);
  }
  return row_bytes * groups[group].page_rows();
}

uint64_t StateLayout::slot_bytes() const {
  uint64_t total = 0;
  for (const Recurrent& pool : recurrent) total += pool.size * sizeof(float);
  return total;
}

uint64_t StateLayout::bytes(const StateCapacity& capacity) const {
  uint64_t total = slot_bytes() * capacity.slots;
  for (int group = 0; group < std::ssize(groups); ++group) {
    total += page_bytes(group) * capacity.pages[group];
  }
  return total;
}

}  // namespace hf2q
