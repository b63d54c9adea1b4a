// Cuts a step of prefill into micro-batches, so that every device of a pipeline has one to run.
//
// Where a cut falls within a chunk, the next micro-batch needs state that the step would never have
// stored: a recurrent slot, and the pages of history-only rows. The stages have a few spare ones
// for that, whose numbers follow those that the scheduler hands out.
#pragma once

#include <vector>

#include "graph/graph.h"
#include "graph/program.h"

namespace hf2q {

class MicroBatcher {
 public:
  MicroBatcher(const Graph& graph, const Limits& limits);

  int max_count() const { return max_count_; }

  // What each stage must be compiled for.
  const Limits& stage_limits() const { return stage_limits_; }

  // Steps that together do what this one does. Only the last has outputs.
  std::vector<Step> cut(Step step) const;

 private:
  void keep_state_at(Step& step, int row, StateCapacity& next_spare) const;

  std::vector<Retention> groups_;
  bool is_recurrent_;
  int max_count_;
  StateCapacity first_spare_;
  Limits stage_limits_;
};

}  // namespace hf2q
