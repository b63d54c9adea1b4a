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

}  // namespace

void place_arrays(Schedule& schedule, const Graph& graph, const Limits& limits) {
  const size_t stage_count = schedule.stages.size();
  std::vector<size_t> last_stage(graph.arrays.size());
  std::vector<std::vector<Value>> written(stage_count);
  for (size_t stage = 0; stage < stage_count; ++stage) {
    for (const Task& task : schedule.stages[stage].tasks) {
      const Operands touched = operands(task);
      for (const Value& value : touched.inputs) last_stage[value.id] = stage;
      written[stage].insert(written[stage].end(), touched.outputs.begin(), touched.outputs.end());
    }
  }
  if (graph.logits) last_stage[graph.logits.id] = stage_count;

  schedule.arrays.resize(graph.arrays.size());
  std::vector<Tenant> tenants;
  for (size_t stage = 0; stage < stage_count; ++stage) {
    std::erase_if(tenants, [&](const Tenant& tenant) { return tenant.last_stage < stage; });
    for (const Value& array : written[stage]) {
      const uint64_t bytes = round_up<uint64_t>(
          sizeof(float) * array.width * limits.max_rows(array.domain), kAlignment);
      const uint64_t offset = move_in(tenants, bytes, last_stage[array.id]);
      schedule.arrays[array.id] = {offset, array.width};
      schedule.arena_bytes = std::max(schedule.arena_bytes, offset + bytes);
    }
  }
}

}  // namespace hf2q
