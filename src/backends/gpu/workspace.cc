#include "backends/gpu/workspace.h"

#include <algorithm>

namespace hf2q::gpu {
namespace {

constexpr int kMaxSelectionScores = 32 << 20;

bool has_f32(const Task& task) {
  const std::vector<Matrix> matrices = operands(task).matrices;
  return std::any_of(matrices.begin(), matrices.end(),
                     [](const Matrix& matrix) { return matrix.type() == DType::kF32; });
}

// In elements, for the task that needs the most of each.
struct ScratchSizes {
  uint64_t packed_x_bytes = 0;
  uint64_t slots = 0;
  uint64_t runs = 0;
  uint64_t cache_slots = 0;
  uint64_t expert_hidden = 0;
  uint64_t expert_results = 0;
  uint64_t selection_scores = 0;

  static void grow(uint64_t& size, uint64_t rows, uint64_t width = 1) {
    size = std::max(size, rows * width);
  }

  void add_packed_x(int slot_count, int columns, int groups, bool has_remainders) {
    grow(slots, slot_count);
    grow(packed_x_bytes, slot_count,
         (has_remainders ? 2 : 1) * uint64_t{PackedActivations::kSlotBytes} * groups *
             ceil_div(columns, kUnitColumns));
  }

  void add(const Projection& task, const Limits& limits) {
    add_packed_x(round_up(limits.max_rows(task.x.domain), PackedActivations::kSlotAlignment),
                 task.x.width / task.groups, task.groups, has_f32(task));
  }

  void add(const ExpertSum& task, const Limits& limits) {
    const Experts& op = task.experts;
    const int pairs = limits.max_rows(op.out.domain) * op.ids.width;
    add_packed_x(max_slots(pairs, op.down.count()), std::max(op.x.width, op.gate.rows), 1,
                 has_f32(task));
    grow(cache_slots, op.down.on_host ? pairs : 0);
    grow(runs, max_runs(pairs, op.down.count(), kGemvTokens));
    grow(expert_hidden, pairs, op.gate.rows);
    grow(expert_results, pairs, op.out.width);
  }

  void add(const SelectRows& op, const Limits& limits) {
    grow(selection_scores, selection_batch_rows(op, limits), max_keys(op, limits));
  }

  void add(const auto& /*task*/, const Limits& /*limits*/) {}
};

}  // namespace

int max_slots(int pairs, int experts) {
  return round_up(pairs + (PackedActivations::kSlotAlignment - 1) * std::min(pairs, experts),
                  PackedActivations::kSlotAlignment);
}

int max_runs(int pairs, int experts, int run_slots) {
  const int started = std::min(pairs, experts);
  return started + (pairs - started) / run_slots;
}

int max_keys(const SelectRows& op, const Limits& limits) {
  return std::max(limits.context / op.keys.spec.retention.tokens_per_row, 1);
}

int selection_batch_rows(const SelectRows& op, const Limits& limits) {
  return std::clamp(kMaxSelectionScores / max_keys(op, limits), 1, limits.rows);
}

Workspace::Workspace(const Schedule& schedule, const StateLayout& state, const Limits& limits,
                     const Driver& driver, const Buffers* buffers)
    : carver(driver.max_buffer_bytes(), buffers) {
  arena = carver.take(schedule.arena_bytes);
  const auto take_rows = [&](Domain domain, int width) {
    return carver.take<float>(int64_t{limits.max_rows(domain)} * width);
  };
  supplied = take_rows(Domain::kTokens, schedule.supplied_width);
  features = take_rows(schedule.features.domain, schedule.features.width);
  for (const PagedState& pool : state.rows) {
    const uint64_t row_bytes = stored_bytes(pool.spec.type, pool.spec.width);
    rows.push_back(
        carver.take(row_bytes * pool.spec.retention.page_rows() * limits.state.pages[pool.group]));
  }
  for (const Recurrent& pool : state.recurrent) {
    slots.push_back(carver.take<float>(static_cast<uint64_t>(pool.size) * limits.state.slots));
  }

  ScratchSizes sizes;
  for (const Stage& stage : schedule.stages) {
    for (const Task& task : stage.tasks)
      std::visit([&](const auto& each) { sizes.add(each, limits); }, task);
  }
  packed_x = carver.take(sizes.packed_x_bytes);
  packed_scales = carver.take<float>(sizes.slots);
  slot_of_pair = carver.take<int32_t>(sizes.slots);
  pair_of_slot = carver.take<int32_t>(sizes.slots);
  runs = carver.take<SlotRun>(sizes.runs);
  cache_slots = carver.take<int32_t>(sizes.cache_slots);
  expert_hidden = carver.take<float>(sizes.expert_hidden);
  expert_results = carver.take<float>(sizes.expert_results);
  selection_scores = carver.take<float>(sizes.selection_scores);
  suppressed_tokens = carver.take<Token>(schedule.suppressed_tokens.size());
  sampled_tokens = carver.take<Token>(limits.outputs);
  kept_logits = carver.take<float>(schedule.logits.width);
  kept_token = carver.take<Token>(1);

  const PartialSizes partial = driver.partial_sizes(schedule);
  partial_sums = carver.take<float>(partial.sums);
  partial_counters = carver.take<int32_t>(partial.counters);
  counter_count = partial.counters;
}

PackedActivations Workspace::packed_activations(int slot_count) const {
  return {packed_x.address(), packed_scales.address(), slot_count};
}

SortedPairs Workspace::sorted_pairs(int run_count) const {
  return {slot_of_pair.address(), pair_of_slot.address(), runs.address(), run_count};
}

}  // namespace hf2q::gpu
