// The steps from a graph to its schedule, in the order in which they run.
#pragma once

#include <vector>

#include "graph/schedule.h"

namespace hf2q {

// Moves GatherOutputs up past every op that only the outputs need. In prefill, the last layer's
// feed-forward half then runs for one token and not for all.
Graph narrow_to_outputs(Graph graph);

struct LayerTask {
  Task task;
  int layer = -1;
};

// Fuses ops into tasks, in an order that can run.
std::vector<LayerTask> fuse(const Graph& graph);

// Puts each task in the earliest stage that its inputs allow. No stage is shared between a model,
// its drafter and the drafter's passes, so a drafter changes none of the model's launches.
std::vector<Stage> group_into_stages(std::vector<LayerTask> tasks, const Graph& graph);

// Fills in `arrays` and `arena_bytes`. Arrays whose lifetimes do not meet share memory.
void place_arrays(Schedule& schedule, const Graph& graph, const Limits& limits);

}  // namespace hf2q
