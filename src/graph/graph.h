// A model's forward pass, recorded once: a flat list of ops in an order that can run. Prefill,
// decode and mixed batches all use the same graph.
#pragma once

#include <string_view>
#include <vector>

#include "base/token.h"
#include "graph/device.h"
#include "graph/ops.h"

namespace hf2q {

struct Node {
  Op op;
  int layer = -1;  // for messages; -1 outside the layers
};

// One device's share of a graph: the layers from `first_layer` up to the next part's. The other
// fields say what a GPU spends on the part's matrices that stay on the host.
struct Part {
  int first_layer = 0;
  bool streams_weights = false;  // large steps copy them to the GPU, and run there
  uint64_t expert_cache_bytes = 0;
};

// The shape of what a graph's Emit ops write.
struct Features {
  int width = 0;
  Domain domain = Domain::kOutputs;
};

// A trained drafter's nodes come after the model's, as further layers, and its state after the
// model's state. So whatever rewrites, places, caches or rolls back the one does so for the other.
//
// Its first layers run in every step of the model, and store what it needs of the hidden states.
// The others are divided into passes, and a step that names one runs that alone. A pass may read
// the arrays of the pass before it, through GatherOutputs, if its step has the same rows.
struct DrafterLayers {
  struct Pass {
    int first_layer = 0;
    Value logits;  // as wide as the model's; absent if nothing is sampled
  };

  int first_layer = kUnbounded;
  int pools = 0;   // how many of the last paged rows are its own
  int groups = 0;  // and of the last groups
  std::vector<Pass> passes;

  explicit operator bool() const { return first_layer != kUnbounded; }

  // As `Step::pass` numbers them.
  int pass_of(int layer) const;
};

// Starts the name of each tensor that is from a drafter's file, and not from the model's.
constexpr std::string_view kDrafterPrefix = "drafter.";

struct Graph {
  std::vector<Value> arrays;  // by id, each at its full width and written by exactly one node
  std::vector<Node> nodes;
  StateLayout state;
  Value logits;  // a whole array, with a row per output; absent if nothing is sampled
  Features features;
  int supplied_width = 0;  // see Step::supplied
  // A sample takes their logits for -infinity. The logits that a step keeps are the model's own.
  std::vector<Token> suppressed_tokens;
  std::vector<Part> parts = {{}};  // several only for a back end of as many devices
  DrafterLayers drafter;
  // The last layer runs for every token, and not only for the outputs, as it must if a drafter
  // reads its result.
  bool keeps_last_layer_whole = false;

  const Value& logits_of(int pass) const {
    return pass == 0 ? logits : drafter.passes.at(pass - 1).logits;
  }
  bool holds_logits(const Value& array) const;  // of any pass
};

// The model's own nodes and state.
Graph without_drafter(Graph graph);
StateLayout without_drafter(StateLayout state, const DrafterLayers& drafter);

// What an op touches. Absent operands are left out.
struct Operands {
  std::string_view name;
  std::vector<Value> inputs;
  std::vector<Value> outputs;
  std::vector<Matrix> matrices;
  std::vector<Vector> vectors;
  std::vector<PagedState> rows_read;
  std::vector<PagedState> rows_written;

  void drop_absent();
};

Operands operands(const Op& op);

// For each array, the nodes that touch it.
struct Wiring {
  explicit Wiring(const Graph& graph);

  std::vector<int> writer;
  std::vector<std::vector<int>> readers;  // in order, and once for each operand
};

}  // namespace hf2q
