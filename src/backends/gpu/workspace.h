// All of a program's device memory but its weights and its step: the arena, the state pools, and
// scratch. Kernels run one after another, so all tasks share the scratch.
#pragma once

#include <vector>

#include "backends/gpu/driver.h"

namespace hf2q::gpu {

struct Workspace {
  // Without `buffers`, only `carver` means anything.
  Workspace(const Schedule& schedule, const StateLayout& state, const Limits& limits,
            const Driver& driver, const Buffers* buffers);

  // Its first row. An absent value gives no operand.
  Operand<float> locate(const Schedule& schedule, const Value& value) const {
    if (!value) return {};
    return (arena + schedule.locate(value).offset).as<float>();
  }

  // These three, as launches take them.
  PackedActivations packed_activations(int slot_count) const;
  SortedPairs sorted_pairs(int run_count) const;
  Partials partials() const { return {partial_sums.address(), partial_counters.address()}; }

  Carver carver;

  Operand<> arena;
  Operand<float> supplied;
  Operand<float> features;
  std::vector<Operand<>> rows;        // by id
  std::vector<Operand<float>> slots;  // by id

  Operand<> packed_x;
  Operand<float> packed_scales;
  Operand<int32_t> slot_of_pair;
  Operand<int32_t> pair_of_slot;
  Operand<SlotRun> runs;
  Operand<int32_t> cache_slots;  // by pair
  Operand<float> expert_hidden;
  Operand<float> expert_results;
  Operand<float> selection_scores;
  Operand<Token> suppressed_tokens;  // the program fills them in
  Operand<Token> sampled_tokens;     // by output, of the step that was sampled last
  Operand<float> kept_logits;        // one row, for `Program::sample_kept`
  Operand<Token> kept_token;
  Operand<float> partial_sums;
  Operand<int32_t> partial_counters;  // these must start at zero
  int counter_count = 0;
};

// The most slots and runs that some pairs can need, once sorted by expert.
int max_slots(int pairs, int experts);
int max_runs(int pairs, int experts, int run_slots);

// How many keys a row of selection scores has room for, and how many rows are scored at a time.
int max_keys(const SelectRows& op, const Limits& limits);
int selection_batch_rows(const SelectRows& op, const Limits& limits);

}  // namespace hf2q::gpu
