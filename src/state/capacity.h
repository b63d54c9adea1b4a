// How many pages and slots a workload needs, and how to spend a byte budget on them.
#pragma once

#include <optional>

#include "graph/state_layout.h"

namespace hf2q {

struct Workload {
  int context = 0;    // tokens in one sequence
  int step_rows = 0;  // tokens in one step
  int sequences = 1;  // that run at once
  int snapshots = 0;  // that are kept beside them
  int tentative = 0;  // tokens in one step
};

// Enough for every sequence and snapshot to have the whole context, sharing nothing.
StateCapacity capacity_for(const StateLayout& layout, const Workload& workload);

// The least with which one sequence can reach the end of the context.
StateCapacity min_capacity(const StateLayout& layout, const Workload& workload);

// Enough when all sequences but one begin and end within a step.
StateCapacity packed_capacity(const StateLayout& layout, const Workload& workload);

// As much of `capacity_for` as fits in `budget` bytes, or nothing if `min_capacity` does not.
std::optional<StateCapacity> divide_budget(const StateLayout& layout, const Workload& workload,
                                           uint64_t budget);

}  // namespace hf2q
