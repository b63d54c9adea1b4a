// All the memory of a program, as its tasks see it. Tasks are prepared first, which settles the
// sizes; addresses exist only after `map`.
#pragma once

#include <vector>

#include "backends/cpu/processor.h"
#include "backends/cpu/state_pools.h"
#include "graph/schedule.h"

namespace hf2q::cpu {

class Machine : public Processor {
 public:
  Machine(const Kernels& kernels, ThreadPool& threads, const Graph& graph, const Limits& limits);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  uint64_t size() const;
  void map();

  void begin(const Step& step);
  const Step& step() const { return *step_; }

  // How many rows a value has in this step, and in the largest one.
  int rows(const Value& value) const {
    return value.domain == Domain::kTokens ? step_->row_count() : step_->output_count();
  }
  int max_rows(const Value& value) const { return limits.max_rows(value.domain); }

  // Its data is null for an absent value.
  Array array(const Value& value) const {
    if (!value) return {};
    const Location location = schedule.locate(value);
    return {reinterpret_cast<float*>(arena_.data() + location.offset), location.stride};
  }

  float* row(const Value& value, int row) const { return array(value).row(row); }

  int32_t* index_row(const Value& value, int row) const {
    return reinterpret_cast<int32_t*>(array(value).row(row));
  }

  Array features() const {
    return {reinterpret_cast<float*>(features_.data()), schedule.features.width};
  }

  void describe_state(StateMemory& memory) const;

  RowPool& pool(const PagedState& rows) { return row_pools_[rows.id]; }
  SlotPool& pool(const Recurrent& state) { return slot_pools_[state.id]; }

  const Limits limits;
  const Schedule schedule;
  std::vector<uint32_t> statuses;

 private:
  uint64_t feature_bytes() const;

  const Step* step_ = nullptr;
  LazyMemory arena_;
  LazyMemory features_;
  std::vector<RowPool> row_pools_;
  std::vector<SlotPool> slot_pools_;
};

}  // namespace hf2q::cpu
