#include <algorithm>

#include "graph/fields.h"
#include "graph/passes/passes.h"

namespace hf2q {
namespace {

template <typename... Kinds>
bool is_one_of(const Op& op) {
  return (std::holds_alternative<Kinds>(op) || ...);
}

// Whether a row of the result depends on the same row of the inputs, and on nothing else.
bool is_row_local(const Op& op, const Graph& graph, const Wiring& wiring) {
  if (const auto* route = std::get_if<Route>(&op)) return !route->table;
  if (const auto* experts = std::get_if<Experts>(&op)) {
    return is_row_local(graph.nodes[wiring.writer[experts->ids.id]].op, graph, wiring);
  }
  return is_one_of<Linear, RmsNorm, LayerNorm, Standardize, Pick, Repeat, Concatenate, Add, Scale,
                   SoftCap, Clamp, Activate, GatedActivate, Hadamard, Round, HyperSplit, HyperMerge,
                   GatedRead, GatedWrite, StreamScore, Blend, DepthAttend>(op);
}

// Which nodes need to produce only the outputs' rows. The gathers that follow them count.
std::vector<bool> find_narrow_nodes(const Graph& graph, const Wiring& wiring) {
  std::vector<bool> narrow(graph.nodes.size());
  const auto pass_of = [&](int node) { return graph.drafter.pass_of(graph.nodes[node].layer); };
  const auto only_narrow_readers = [&](const Value& value) {
    const std::vector<int>& readers = wiring.readers[value.id];
    return value.domain == Domain::kTokens && std::ranges::all_of(readers, [&](int node) {
             return narrow[node] && pass_of(node) == pass_of(wiring.writer[value.id]);
           });
  };
  for (auto node = std::ssize(graph.nodes) - 1; node >= 0; --node) {
    const Op& op = graph.nodes[node].op;
    if (const auto* gather = std::get_if<GatherOutputs>(&op)) {
      narrow[node] = !graph.holds_logits(gather->out);
    } else if (is_row_local(op, graph, wiring)) {
      const std::vector<Value> outputs = operands(op).outputs;
      narrow[node] = std::all_of(outputs.begin(), outputs.end(), only_narrow_readers);
    }
  }
  return narrow;
}

class Narrowing {
 public:
  explicit Narrowing(Graph& graph) : graph_(graph), replacement_(graph.arrays.size()) {}

  void add(Node node, bool narrow) {
    const Fields all = fields(node.op);
    for (Value* input : all.inputs) {
      if (!*input) continue;
      if (const Value& other = replacement_[input->id]) {
        *input = other.slice(input->offset, input->width);
      }
      if (narrow && input->domain == Domain::kTokens) *input = gathered(*input, node.layer);
    }
    if (const auto* gather = std::get_if<GatherOutputs>(&node.op); gather != nullptr && narrow) {
      replacement_[gather->out.id] = gather->x;
      return;
    }
    for (Value* output : all.outputs) {
      if (!narrow || !*output) continue;
      output->domain = Domain::kOutputs;
      graph_.arrays[output->id] = replacement_[output->id] = *output;
    }
    graph_.nodes.push_back(std::move(node));
  }

 private:
  Value gathered(const Value& x, int layer) {
    for (const GatherOutputs& gather : gathers_) {
      if (gather.x == x) return gather.out;
    }
    const Value out = {
        .id = static_cast<int>(graph_.arrays.size()), .width = x.width, .domain = Domain::kOutputs};
    graph_.arrays.push_back(out);
    graph_.nodes.push_back({gathers_.emplace_back(GatherOutputs{x, out}), layer});
    return out;
  }

  Graph& graph_;
  std::vector<Value> replacement_;  // by the id of an array that was recorded
  std::vector<GatherOutputs> gathers_;
};

}  // namespace

Graph narrow_to_outputs(Graph graph) {
  const std::vector<bool> narrow = find_narrow_nodes(graph, Wiring(graph));
  std::vector<Node> nodes;
  nodes.swap(graph.nodes);
  Narrowing narrowing(graph);
  for (size_t node = 0; node < nodes.size(); ++node) {
    narrowing.add(std::move(nodes[node]), narrow[node]);
  }
  return graph;
}

}  // namespace hf2q
