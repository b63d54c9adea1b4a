#include "backends/cpu/machine.h"

#include "base/error.h"

namespace hf2q::cpu {

Machine::Machine(const Kernels& kernels, ThreadPool& threads, const Graph& graph,
                 const Limits& limits)
    : Processor{kernels, threads},
      limits(limits),
      schedule(make_schedule(graph, limits)),
      statuses(schedule.status_layers.size()),
      slot_pools_(graph.state.recurrent.size(), SlotPool(limits.state.slots)) {
  for (const PagedState& rows : graph.state.rows) {
    row_pools_.emplace_back(rows, limits.state.pages[rows.group]);
  }
}

uint64_t Machine::feature_bytes() const {
  return sizeof(float) * schedule.features.width * limits.max_rows(schedule.features.domain);
}

uint64_t Machine::size() const {
  uint64_t total = schedule.arena_bytes + feature_bytes() + scratch.size();
  for (const RowPool& pool : row_pools_) total += pool.size();
  for (const SlotPool& pool : slot_pools_) total += pool.size();
  return total;
}

void Machine::map() {
  arena_ = LazyMemory(schedule.arena_bytes);
  features_ = LazyMemory(feature_bytes());
  scratch.map();
  for (RowPool& pool : row_pools_) pool.map();
  for (SlotPool& pool : slot_pools_) pool.map();
}

void Machine::describe_state(StateMemory& memory) const {
  for (const RowPool& pool : row_pools_) pool.describe(memory);
  for (const SlotPool& pool : slot_pools_) pool.describe(memory);
}

void Machine::begin(const Step& step) {
  HF2Q_CHECK(step.row_count() <= limits.rows && step.output_count() <= limits.outputs);
  HF2Q_CHECK(std::ssize(step.chunks) <= limits.chunks);
  step_ = &step;
  std::fill(statuses.begin(), statuses.end(), 0);
  for (const PageCopy& copy : step.page_copies) {
    for (const RowPool& pool : row_pools_) pool.apply(copy);
  }
}

}  // namespace hf2q::cpu
