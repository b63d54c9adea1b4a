#include "graph/partition.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "graph/fields.h"

namespace hf2q {
namespace {

// The layer with which each node goes. One outside the layers goes with the layer before it.
std::vector<int> home_layers(const Graph& graph) {
  std::vector<int> layers;
  int latest = 0;
  for (const Node& node : graph.nodes) {
    latest = std::max(latest, node.layer);
    layers.push_back(std::holds_alternative<Supplied>(node.op) ? 0 : latest);
  }
  for (size_t i = 0; i < layers.size(); ++i) {
    if (std::holds_alternative<Emit>(graph.nodes[i].op)) layers[i] = latest;
  }
  return layers;
}

// From the first layer that touches something to the last.
struct Lifetime {
  int first = kUnbounded;
  int last = -1;

  void include(int layer) {
    first = std::min(first, layer);
    last = std::max(last, layer);
  }
  bool crosses(int cut) const { return first < cut && cut <= last; }
};

std::vector<Lifetime> array_lifetimes(const Graph& graph, const std::vector<int>& layers) {
  std::vector<Lifetime> lifetimes(graph.arrays.size());
  for (size_t i = 0; i < layers.size(); ++i) {
    const Operands touched = operands(graph.nodes[i].op);
    for (const Value& value : touched.inputs) lifetimes[value.id].include(layers[i]);
    for (const Value& value : touched.outputs) lifetimes[value.id].include(layers[i]);
  }
  return lifetimes;
}

// Collects one part's nodes, and numbers its arrays and pools afresh.
class PartBuilder {
 public:
  explicit PartBuilder(const Graph& whole) : whole_(whole) {
    graph_.state.groups = whole.state.groups;
  }

  void add(Node node) {
    const Fields all = fields(node.op);
    for (const auto& values : {all.inputs, all.outputs}) {
      for (Value* value : values) renumber(*value);
    }
    for (const auto& pools : {all.rows_read, all.rows_written}) {
      for (PagedState* rows : pools) renumber(*rows, rows_, graph_.state.rows);
    }
    if (all.recurrent != nullptr) renumber(*all.recurrent, slots_, graph_.state.recurrent);
    graph_.nodes.push_back(std::move(node));
  }

  void receive(const std::vector<Value>& arrays, int layer) {
    for (const Value& array : arrays) {
      add({Supplied{.first_channel = graph_.supplied_width, .out = array}, layer});
      graph_.supplied_width += array.width;
    }
  }

  Graph pass_on(const std::vector<Value>& arrays, int layer) {
    graph_.features.domain = Domain::kTokens;
    for (const Value& array : arrays) {
      add({Emit{array, graph_.features.width}, layer});
      graph_.features.width += array.width;
    }
    return std::move(graph_);
  }

  Graph end() {
    graph_.logits = whole_.logits;
    renumber(graph_.logits);
    graph_.drafter = whole_.drafter;
    for (DrafterLayers::Pass& pass : graph_.drafter.passes) renumber(pass.logits);
    graph_.keeps_last_layer_whole = whole_.keeps_last_layer_whole;
    graph_.features = whole_.features;
    graph_.suppressed_tokens = whole_.suppressed_tokens;
    return std::move(graph_);
  }

 private:
  void renumber(Value& value) {
    if (!value) return;
    Value array = whole_.arrays[value.id];
    renumber(array, arrays_, graph_.arrays);
    value.id = array.id;
  }

  template <typename Item>
  static void renumber(Item& item, std::map<int, int>& ids, std::vector<Item>& items) {
    const auto [entry, is_new] = ids.try_emplace(item.id, items.size());
    item.id = entry->second;
    if (is_new) items.push_back(item);
  }

  const Graph& whole_;
  Graph graph_;
  std::map<int, int> arrays_;
  std::map<int, int> rows_;
  std::map<int, int> slots_;
};

}  // namespace

std::vector<int> possible_cuts(const Graph& graph) {
  const std::vector<int> layers = home_layers(graph);
  std::vector<Lifetime> ties = array_lifetimes(graph, layers);
  for (const Value& array : graph.arrays) {
    if (array.domain == Domain::kTokens && !array.holds_indices) ties[array.id] = {};
  }
  std::map<int, Lifetime> pools;
  std::map<std::string, Lifetime> tensors;
  const Wiring wiring(graph);
  for (size_t i = 0; i < layers.size(); ++i) {
    const Operands touched = operands(graph.nodes[i].op);
    for (const PagedState& rows : touched.rows_read) pools[rows.id].include(layers[i]);
    for (const PagedState& rows : touched.rows_written) pools[rows.id].include(layers[i]);
    for (const Matrix& matrix : touched.matrices) {
      if (!matrix.on_host) tensors[matrix.tensor->name].include(layers[i]);
    }
    // Nothing flows back to an earlier part.
    for (const Value& input : touched.inputs)
      ties.push_back({layers[i], layers[wiring.writer[input.id]]});
  }
  for (const auto& [id, lifetime] : pools) ties.push_back(lifetime);
  for (const auto& [name, lifetime] : tensors) ties.push_back(lifetime);

  std::vector<int> cuts;
  for (int cut = 1; cut <= std::ranges::max(layers) && cut < graph.drafter.first_layer; ++cut) {
    if (std::ranges::none_of(ties, [&](const Lifetime& tie) { return tie.crosses(cut); })) {
      cuts.push_back(cut);
    }
  }
  return cuts;
}

size_t part_of(const Graph& graph, int layer) {
  return std::ranges::count_if(std::span(graph.parts).subspan(1),
                               [&](const Part& part) { return part.first_layer <= layer; });
}

std::vector<Graph> partition(const Graph& graph) {
  if (graph.parts.size() == 1) return {graph};
  const std::vector<int> layers = home_layers(graph);
  const std::vector<Lifetime> lifetimes = array_lifetimes(graph, layers);
  const auto crossing = [&](int cut) {
    std::vector<Value> arrays;
    for (const Value& array : graph.arrays) {
      if (lifetimes[array.id].crosses(cut)) arrays.push_back(array);
    }
    return arrays;
  };

  std::vector<Graph> graphs;
  for (size_t index = 0; index < graph.parts.size(); ++index) {
    const Part& part = graph.parts[index];
    PartBuilder builder(graph);
    builder.receive(crossing(part.first_layer), part.first_layer);
    for (size_t i = 0; i < layers.size(); ++i) {
      if (part_of(graph, layers[i]) == index) builder.add(graph.nodes[i]);
    }
    if (index + 1 == graph.parts.size()) {
      graphs.push_back(builder.end());
    } else {
      const int cut = graph.parts[index + 1].first_layer;
      graphs.push_back(builder.pass_on(crossing(cut), cut - 1));
    }
    graphs.back().parts = {part};
  }
  graphs.front().supplied_width = graph.supplied_width;
  return graphs;
}

}  // namespace hf2q
