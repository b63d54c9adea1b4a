#include "graph/graph.h"

#include <algorithm>
#include <utility>

#include "graph/fields.h"

namespace hf2q {

int DrafterLayers::pass_of(int layer) const {
  return static_cast<int>(
      std::ranges::count_if(passes, [&](const Pass& pass) { return pass.first_layer <= layer; }));
}

bool Graph::holds_logits(const Value& array) const {
  const auto is_of = [&](const DrafterLayers::Pass& pass) { return pass.logits.id == array.id; };
  return array.id == logits.id || std::ranges::any_of(drafter.passes, is_of);
}

StateLayout without_drafter(StateLayout state, const DrafterLayers& drafter) {
  state.rows.resize(state.rows.size() - drafter.pools);
  state.groups.resize(state.groups.size() - drafter.groups);
  return state;
}

Graph without_drafter(Graph graph) {
  const DrafterLayers drafter = std::exchange(graph.drafter, {});
  std::erase_if(graph.nodes, [&](const Node& node) { return node.layer >= drafter.first_layer; });
  graph.state = without_drafter(std::move(graph.state), drafter);
  return graph;
}

Operands operands(const Op& op) {
  Op copy = op;
  Fields all = fields(copy);
  Operands present = {
      .name = all.name, .matrices = std::move(all.matrices), .vectors = std::move(all.vectors)};
  for (const PagedState* rows : all.rows_read) present.rows_read.push_back(*rows);
  for (const PagedState* rows : all.rows_written) present.rows_written.push_back(*rows);
  for (const Value* value : all.inputs) present.inputs.push_back(*value);
  for (const Value* value : all.outputs) present.outputs.push_back(*value);
  present.drop_absent();
  return present;
}

void Operands::drop_absent() {
  const auto absent = [](const auto& operand) { return !operand; };
  std::erase_if(inputs, absent);
  std::erase_if(outputs, absent);
  std::erase_if(matrices, absent);
  std::erase_if(vectors, absent);
  std::erase_if(rows_written, absent);
}

Wiring::Wiring(const Graph& graph) : writer(graph.arrays.size()), readers(graph.arrays.size()) {
  for (int node = 0; node < std::ssize(graph.nodes); ++node) {
    const Operands touched = operands(graph.nodes[node].op);
    for (const Value& value : touched.inputs) readers[value.id].push_back(node);
    for (const Value& value : touched.outputs) writer[value.id] = node;
  }
}

}  // namespace hf2q
