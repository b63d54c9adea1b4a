// Cuts a graph between layers, into one graph for each of its parts.
//
// A part emits the activations that later parts need, and they are supplied to the next. What the
// step itself supplies is read in the first part, and the graph's own features are emitted by the
// last. Each part has only its own pools of state, but all keep the same groups, so one step's page
// tables serve them all.
#pragma once

#include <vector>

#include "graph/graph.h"

namespace hf2q {

// The layers at which a part can start, in rising order. Layers that share state or a matrix stay
// together. Matrices on the host do not count.
std::vector<int> possible_cuts(const Graph& graph);

// The index of the part that holds a layer.
size_t part_of(const Graph& graph, int layer);

// Each part but the first must start at a possible cut.
std::vector<Graph> partition(const Graph& graph);

}  // namespace hf2q
