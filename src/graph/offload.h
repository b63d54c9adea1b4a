// Chooses the matrices that a GPU leaves in host memory. The graph itself does not change: the
// CPU runs their tasks in small steps, and large steps may stream them to the GPU.
#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace hf2q {

// Matrices that go to the host together, since one task reads them.
struct OffloadUnit {
  // In the order of what each byte on the host costs a step.
  enum class Kind { kEmbedding, kExperts, kDense, kHead };

  Kind kind = Kind::kDense;
  int layer = -1;
  std::vector<std::string> tensors;
  uint64_t bytes = 0;
};

// All that can go, the cheapest first: by kind, experts by layer, and the largest dense matrices
// before the others, which makes the fewest trips to the host. An embedding that is also the head
// is two units. A drafter's own matrices stay on the device.
std::vector<OffloadUnit> offload_units(const Graph& graph);

// Marks the unit's matrices, also where a drafter shares them.
void offload(Graph& graph, const OffloadUnit& unit);

// Marks those that another graph of the same model has on the host.
void offload_like(Graph& graph, const Graph& placed);

// Marks the experts of the first `layer_count` layers that have any.
void offload_experts(Graph& graph, int layer_count);

// What of a graph is on the host.
struct OffloadSummary {
  bool embedding = false;
  int expert_layers = 0;
  uint64_t expert_bytes = 0;
  uint64_t dense_bytes = 0;  // with the head
};

OffloadSummary summarize_offload(const Graph& graph);

}  // namespace hf2q
