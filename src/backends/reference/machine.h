// The memory that reference ops work on.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "graph/graph.h"
#include "graph/step.h"

namespace hf2q::reference {

using Floats = std::span<float>;
using ConstFloats = std::span<const float>;

// Memory is made when it is first touched, full of NaN, so reading what nothing wrote shows.
class Machine {
 public:
  explicit Machine(const Graph& graph);

  // Also makes the step's page copies.
  void begin(const Step& step);
  const Step& step() const { return *step_; }

  int rows(const Value& value) const;
  Floats row(const Value& value, int row);
  std::span<int32_t> index_row(const Value& value, int row);
  Floats whole(const Value& array);
  void release(const Value& array);

  Floats features();
  Floats feature_row(int row);

  Floats page(const PagedState& rows, int page);
  // A row of a chunk's sequence. Empty if it has no page.
  Floats state_row(const PagedState& rows, int chunk, int index);
  Floats slot(const Recurrent& state, int slot);

  // One word for each Route op that has run in this step.
  std::vector<uint32_t> statuses;

 private:
  using PoolRows = std::map<int, std::vector<float>>;  // by page or slot

  const Graph& graph_;
  const Step* step_ = nullptr;
  std::vector<std::vector<float>> numbers_;
  std::vector<std::vector<int32_t>> indices_;
  std::vector<float> features_;
  std::mutex pools_mutex_;  // over the two below, in which another thread may look up what it saves
  std::vector<PoolRows> pages_;
  std::vector<PoolRows> slots_;
};

}  // namespace hf2q::reference
