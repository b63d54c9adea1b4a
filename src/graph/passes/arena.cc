#include <algorithm>

#include "base/arithmetic.h"
#include "graph/passes/passes.h"

namespace hf2q {
namespace {

constexpr uint64_t kAlignment = 256;

struct Tenant {
  uint64_t begin = 0;
  uint64_t end = 0;
  size_t last_stage = 0;
};

// Moves an array into the first gap that fits it. Tenants stay in the order of their addresses.
uint64_t move_in(std::vector<Tenant>& tenants, uint64_t bytes, size_t last_stage) {
  uint64_t begin = 0;
  auto next = tenants.begin();
  for (; next != tenants.end() && next->begin < begin + bytes; ++next) begin = next->end;
  tenants.insert(next, {begin, begin + bytes, last_stage});
  return begin;
}

// A back end may run a convolution, the recurrence after it and the stage after that as one kernel,
// which reads the inputs of the first two while it writes the result of the third.
size_t stages_to_keep_inputs(const Task& task) {
  return std::holds_alternative<CausalConv>(task)   ? 2
         : std::holds_alternative<GatedDelta>(task) ? 1
                                                    : 0;
}

}  // namespace

void place_arrays(Schedule& schedule, const Graph& graph, const Limits& limits) {
  const size_t stage_count = schedule.stages.size();
  std::vector<size_t> last_stage(graph.arrays.size());
  std::vector<std::vector<Value>> written(stage_count);
  std::vector<int> writing_pass(graph.arrays.size());
  for (size_t stage = 0; stage < stage_count; ++stage) {
    const int pass = graph.drafter.pass_of(schedule.stages[stage].layer);
    for (const Task& task : schedule.stages[stage].tasks) {
      const Operands touched = operands(task);
      // A pass may run again and again on what the pass before it wrote.
      for (const Value& value : touched.inputs) {
        const size_t kept =
            writing_pass[value.id] == pass ? stage + stages_to_keep_inputs(task) : stage_count;
        last_stage[value.id] = std::max(last_stage[value.id], kept);
      }
      for (const Value& value : touched.outputs) writing_pass[value.id] = pass;
      written[stage].insert(written[stage].end(), touched.outputs.begin(), touched.outputs.end());
    }
  }
  for (const PassStages& pass : schedule.passes) {
    if (pass.logits) last_stage[pass.logits.id] = pass.end - 1;
  }

  schedule.arrays.resize(graph.arrays.size());
  std::vector<Tenant> tenants;
  for (size_t stage = 0; stage < stage_count; ++stage) {
    std::erase_if(tenants, [&](const Tenant& tenant) { return tenant.last_stage < stage; });
    for (const Value& array : written[stage]) {
      const int rows = writing_pass[array.id] > 0 ? limits.outputs : limits.max_rows(array.domain);
      const auto bytes = round_up<uint64_t>(sizeof(float) * array.width * rows, kAlignment);
      const uint64_t offset = move_in(tenants, bytes, last_stage[array.id]);
      schedule.arrays[array.id] = {offset, array.width};
      schedule.arena_bytes = std::max(schedule.arena_bytes, offset + bytes);
    }
  }
}

}  // namespace hf2q
