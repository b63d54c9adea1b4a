// All of a program's device memory but its weights and its step: the arena, the state pools, and
// scratch. Kernels run one after another, so all tasks share the scratch.
#pragma once

#include <vector>

#include "backends/cuda/kernels/matmul/matmul.h"
#include "graph/schedule.h"

namespace hf2q::cuda {

struct Workspace {
  // With a null `start`, only `bytes` means anything.
  Workspace(const Schedule& schedule, const StateLayout& state, const Limits& limits,
            const Device& device, std::byte* start);

  uint64_t bytes = 0;

  std::byte* arena = nullptr;
  Floats supplied;
  Floats features;
  std::vector<std::byte*> rows;  // by id
  std::vector<float*> slots;     // by id

  PackedActivations packed_x;  // without its count of slots
  SortedPairs sorted;          // without its count of runs
  float* expert_hidden = nullptr;
  float* expert_results = nullptr;
  float* selection_scores = nullptr;
  Token* suppressed_tokens = nullptr;  // the program fills them in
  Floats hidden_logits;
  Partials partials;
  int counter_count = 0;  // these must start at zero
};

// The most slots and runs that some pairs can need, once sorted by expert.
int max_slots(int pairs, int experts);
int max_runs(int pairs, int experts, int run_slots);

// How many keys a row of selection scores has room for, and how many rows are scored at a time.
int max_keys(const SelectRows& op, const Limits& limits);
int selection_batch_rows(const SelectRows& op, const Limits& limits);

}  // namespace hf2q::cuda
