#include "state/capacity.h"

#include <algorithm>

#include "state/paging.h"

namespace hf2q {
namespace {

// Windows and recurrent state cost the same for each sequence or snapshot, and unbounded rows cost
// by the token. A budget is divided as if each had this many tokens that it shares with no other.
constexpr int64_t kTypicalTokens = 2048;

// Back ends count a pool's rows in 32 bits.
constexpr int64_t kMaxPages = int64_t{1} << 24;

int64_t window_pages(const Retention& retention, const Workload& workload) {
  const int64_t page_rows = retention.page_rows();
  const int64_t whole = end_page(retention, workload.context);
  const int64_t holders = int64_t{workload.sequences} + workload.snapshots;
  const int64_t resting = ceil_div<int64_t>(retention.window - 1, page_rows) + 1;
  // Pages are released only at commit, so a step holds its new rows beside the old window.
  int64_t rows = workload.step_rows;
  if (retention.history_only) {
    rows = std::min(rows, workload.sequences * resting * page_rows + workload.tentative);
  }
  return std::min(holders * whole,
                  holders * resting + ceil_div(rows, page_rows) + workload.sequences);
}

// The same, with only `tokens` tokens among all sequences and snapshots.
StateCapacity capacity_with(const StateLayout& layout, const Workload& workload, int64_t tokens) {
  const int64_t holders = int64_t{workload.sequences} + workload.snapshots;
  StateCapacity capacity;
  for (const Retention& retention : layout.groups) {
    const int64_t page_tokens = int64_t{retention.page_rows()} * retention.tokens_per_row;
    const int64_t pages = retention.window == kUnbounded
                              ? std::min(holders * end_page(retention, workload.context),
                                         ceil_div(tokens, page_tokens) + holders - 1)
                              : window_pages(retention, workload);
    capacity.pages.push_back(static_cast<int>(std::clamp<int64_t>(pages, 1, kMaxPages)));
  }
  // A step reads one slot of each sequence and writes another.
  if (!layout.recurrent.empty()) {
    capacity.slots = 2 * workload.sequences + workload.snapshots + workload.tentative;
  }
  return capacity;
}

// The workload cut down to `holders` sequences and snapshots, in about the same proportion.
Workload scaled(Workload workload, int64_t holders) {
  const int64_t all = int64_t{workload.sequences} + workload.snapshots;
  workload.sequences = static_cast<int>(ceil_div(workload.sequences * holders, all));
  workload.snapshots = static_cast<int>(holders - workload.sequences);
  if (holders < all) workload.tentative = std::min(workload.tentative, workload.snapshots);
  return workload;
}

// The largest number up to `maximum` that fits, given that `minimum` does.
template <typename Fits>
int64_t largest(int64_t minimum, int64_t maximum, const Fits& fits) {
  while (minimum < maximum) {
    const int64_t middle = maximum - (maximum - minimum) / 2;
    if (fits(middle)) {
      minimum = middle;
    } else {
      maximum = middle - 1;
    }
  }
  return minimum;
}

}  // namespace

StateCapacity capacity_for(const StateLayout& layout, const Workload& workload) {
  const int64_t holders = int64_t{workload.sequences} + workload.snapshots;
  return capacity_with(layout, workload, holders * workload.context);
}

StateCapacity min_capacity(const StateLayout& layout, const Workload& workload) {
  return capacity_for(layout, {.context = workload.context, .step_rows = workload.step_rows});
}

StateCapacity packed_capacity(const StateLayout& layout, const Workload& workload) {
  return capacity_with(layout, workload, int64_t{workload.context} + workload.step_rows);
}

std::optional<StateCapacity> divide_budget(const StateLayout& layout, const Workload& workload,
                                           uint64_t budget) {
  const auto fits = [&](const Workload& part, int64_t tokens) {
    return layout.bytes(capacity_with(layout, part, tokens)) <= budget;
  };
  const StateCapacity minimum = min_capacity(layout, workload);
  if (layout.bytes(minimum) > budget) return std::nullopt;
  const int64_t context = workload.context;
  if (!fits(scaled(workload, 1), context)) return minimum;

  const int64_t holders =
      largest(1, int64_t{workload.sequences} + workload.snapshots, [&](int64_t count) {
        return fits(scaled(workload, count), std::max(context, count * kTypicalTokens));
      });
  const Workload part = scaled(workload, holders);
  const int64_t tokens =
      largest(context, holders * context, [&](int64_t count) { return fits(part, count); });
  return capacity_with(layout, part, tokens);
}

}  // namespace hf2q
