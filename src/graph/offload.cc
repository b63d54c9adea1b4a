#include "graph/offload.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/overloaded.h"

namespace hf2q {
namespace {

using Kind = OffloadUnit::Kind;

uint64_t bytes_of(const Matrix& matrix) {
  return matrix.row_bytes() * matrix.rows * matrix.count();
}

// Nothing for an op that the host cannot take over.
std::optional<Kind> kind_of(const Op& op) {
  const auto embed = [](const Embed& each) {
    return each.axis == kByToken ? std::optional(Kind::kEmbedding) : std::nullopt;
  };
  const auto linear = [](const Linear& each) {
    const Kind kind = each.x.domain == Domain::kOutputs ? Kind::kHead : Kind::kDense;
    return each.groups == 1 ? std::optional(kind) : std::nullopt;
  };
  return std::visit(
      Overloaded{embed, linear, [](const Experts& /*op*/) { return std::optional(Kind::kExperts); },
                 [](const auto& /*op*/) { return std::optional<Kind>(); }},
      op);
}

std::vector<Matrix*> matrices_of(Op& op) {
  using List = std::vector<Matrix*>;
  return std::visit(Overloaded{[](Embed& each) { return List{&each.table}; },
                               [](Linear& each) { return List{&each.weight}; },
                               [](Experts& each) {
                                 return List{&each.gate, &each.up, &each.down};
                               },
                               [](auto& /*op*/) { return List{}; }},
                    op);
}

// A layer that runs several times has its matrices once.
class FirstUses {
 public:
  bool is_first(Kind kind, const Matrix& matrix) {
    return seen_.emplace(kind, matrix.tensor.get(), matrix.first_row).second;
  }

 private:
  std::set<std::tuple<Kind, const Tensor*, int>> seen_;
};

}  // namespace

std::vector<OffloadUnit> offload_units(const Graph& graph) {
  std::vector<OffloadUnit> units;
  std::map<int, size_t> by_input;  // the units of linear ops, by the array that they read
  std::set<std::string> bound;     // to the device, by some op
  FirstUses uses;
  for (const Node& node : graph.nodes) {
    if (node.layer >= graph.drafter.first_layer) break;
    const std::vector<Matrix> matrices = operands(node.op).matrices;
    const std::optional<Kind> kind = kind_of(node.op);
    if (!kind) {
      for (const Matrix& matrix : matrices) bound.insert(matrix.tensor->name);
      continue;
    }
    if (!uses.is_first(*kind, matrices.front())) continue;
    size_t index = units.size();
    if (const auto* linear = std::get_if<Linear>(&node.op)) {
      index = by_input.try_emplace(linear->x.id, index).first->second;
    }
    if (index == units.size()) units.push_back({*kind, node.layer});
    for (const Matrix& matrix : matrices) {
      units[index].tensors.push_back(matrix.tensor->name);
      units[index].bytes += bytes_of(matrix);
    }
  }
  std::erase_if(units, [&](const OffloadUnit& unit) {
    return std::ranges::any_of(unit.tensors,
                               [&](const auto& name) { return bound.contains(name); });
  });
  std::ranges::stable_sort(units, {}, [](const OffloadUnit& unit) {
    return std::pair(unit.kind, unit.kind == Kind::kDense ? -static_cast<int64_t>(unit.bytes) : 0);
  });
  return units;
}

void offload(Graph& graph, const OffloadUnit& unit) {
  for (Node& node : graph.nodes) {
    if (unit.kind == Kind::kEmbedding && kind_of(node.op) != unit.kind) continue;
    for (Matrix* matrix : matrices_of(node.op)) {
      if (*matrix && std::ranges::count(unit.tensors, matrix->tensor->name) > 0) {
        matrix->on_host = true;
      }
    }
  }
}

void offload_like(Graph& graph, const Graph& placed) {
  for (const Node& node : placed.nodes) {
    const std::optional<Kind> kind = kind_of(node.op);
    for (const Matrix& matrix : operands(node.op).matrices) {
      if (kind && matrix.on_host) offload(graph, {.kind = *kind, .tensors = {matrix.tensor->name}});
    }
  }
}

void offload_experts(Graph& graph, int layer_count) {
  for (const OffloadUnit& unit : offload_units(graph)) {
    if (unit.kind == Kind::kExperts && layer_count-- > 0) offload(graph, unit);
  }
}

OffloadSummary summarize_offload(const Graph& graph) {
  OffloadSummary summary;
  FirstUses uses;
  for (const Node& node : graph.nodes) {
    uint64_t bytes = 0;
    for (const Matrix& matrix : operands(node.op).matrices) {
      if (matrix.on_host) bytes += bytes_of(matrix);
    }
    if (node.layer >= graph.drafter.first_layer) break;
    if (bytes == 0 || std::holds_alternative<NgramEmbed>(node.op)) continue;  // which is no choice
    const std::optional<Kind> kind = kind_of(node.op);
    if (kind && !uses.is_first(*kind, operands(node.op).matrices.front())) continue;
    if (kind == Kind::kEmbedding) {
      summary.embedding = true;
    } else if (kind == Kind::kExperts) {
      ++summary.expert_layers;
      summary.expert_bytes += bytes;
    } else {
      summary.dense_bytes += bytes;
    }
  }
  return summary;
}

}  // namespace hf2q
