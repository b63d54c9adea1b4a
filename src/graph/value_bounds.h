// How large a graph's values can get, whatever the tokens. A norm puts its result within a ball,
// and the Cauchy-Schwarz inequality then bounds each row's product with it.
#pragma once

#include <optional>
#include <vector>

#include "base/thread_pool.h"
#include "graph/graph.h"

namespace hf2q {

class ValueBounds {
 public:
  // Both must outlive this.
  ValueBounds(const Graph& graph, ThreadPool& threads)
      : graph_(graph), wiring_(graph), threads_(threads) {}

  // The largest magnitude that any channel can have. It reads the matrix of the last matmul before
  // the value, unless a norm comes later. Nothing if no norm bounds it, or a weight is not finite.
  std::optional<float> peak(const Value& value) const;

 private:
  using Peaks = std::vector<float>;  // for each channel; empty if they are unknown

  // The value is centre + gains * u, for some u that is no longer than 1.
  struct Ellipsoid {
    std::vector<float> gains;
    std::vector<float> centre;  // empty for zeros
  };

  const Op& writer(const Value& value) const { return graph_.nodes[wiring_.writer[value.id]].op; }
  std::optional<Ellipsoid> ellipsoid(const Value& value) const;
  bool is_low_rank_update(const Value& value) const;
  Peaks peaks(const Value& value) const;
  Peaks matmul_peaks(const Linear& op, int first_row, int rows) const;

  const Graph& graph_;
  const Wiring wiring_;
  ThreadPool& threads_;
};

}  // namespace hf2q
