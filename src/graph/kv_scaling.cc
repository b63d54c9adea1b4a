#include "graph/kv_scaling.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/overloaded.h"
#include "graph/value_bounds.h"

namespace hf2q {
namespace {

// Usual values are some hundred times below their bound, so under this one they are subnormal.
constexpr float kSmallestBound = 0x1p-7F;

// Leaves room for the rounding of activations and weights in a matmul.
constexpr float kMargin = 1.02F;

// For a bound of 0, which stands for an unknown one too, it is 1.
float factor_for(float bound, float limit) {
  if (bound == 0 || std::isinf(limit) || (bound >= kSmallestBound && bound * kMargin <= limit)) {
    return 1;
  }
  const int exponent = std::ilogb(std::min(limit, kLargestF16)) - std::ilogb(bound) - 1;
  return std::ldexp(1.0F, std::min(exponent, 60));
}

float limit_for(DType type, const AttentionRange& range) {
  switch (type) {
    case DType::kF16: return range.halves;
    case DType::kQ8_0: return range.bytes;
    case DType::kQ4_0: return range.nibbles;
    default: return INFINITY;
  }
}

// One query meets the keys of all sources, and one sum takes their values.
void share_bounds(const Attend& op, std::vector<float>& bounds) {
  for (const auto rows : {&AttentionSource::keys, &AttentionSource::values}) {
    float& first = bounds[(op.sources.front().*rows).id];
    float& last = bounds[(op.sources.back().*rows).id];
    first = last = std::max(first, last);
  }
}

class KvScaling {
 public:
  KvScaling(Graph& graph, const AttentionRange& range, ThreadPool& threads) : graph_(graph) {
    const ValueBounds bounds(graph, threads);
    const auto bound_queries = [&](const Value& queries) {
      if (std::isinf(range.queries)) return;
      query_factors_[{queries.id, queries.offset}] =
          factor_for(bounds.peak(queries).value_or(0), range.queries);
    };
    std::vector<float> row_bounds(graph.state.rows.size());
    for (const Node& node : graph.nodes) {
      std::visit(Overloaded{[&](const Store& op) {
                              if (std::isinf(limit_for(op.rows.spec.type, range))) return;
                              // A drafter stores rows both as it follows and as it drafts.
                              float& bound = row_bounds[op.rows.id];
                              bound = std::max(bound, bounds.peak(op.x).value_or(0));
                            },
                            [&](const Attend& op) {
                              bound_queries(op.queries);
                              share_bounds(op, row_bounds);
                            },
                            [&](const SelectRows& op) { bound_queries(op.queries); },
                            [](const auto& /*op*/) {}},
                 node.op);
    }
    for (const PagedState& rows : graph.state.rows) {
      row_factors_.push_back(factor_for(row_bounds[rows.id], limit_for(rows.spec.type, range)));
    }
  }

  std::vector<float> run() {
    std::vector<Node> recorded;
    recorded.swap(graph_.nodes);
    for (Node& node : recorded) {
      layer_ = node.layer;
      std::visit(Overloaded{[&](const Store& op) { add(op); }, [&](const Attend& op) { add(op); },
                            [&](const SelectRows& op) { add(op); },
                            [&](const auto& /*op*/) { graph_.nodes.push_back(node); }},
                 node.op);
    }
    return row_factors_;
  }

 private:
  float query_factor(const Value& queries) const {
    const auto found = query_factors_.find({queries.id, queries.offset});
    return found == query_factors_.end() ? 1 : found->second;
  }

  Value array_like(const Value& x) {
    const auto id = static_cast<int>(graph_.arrays.size());
    return graph_.arrays.emplace_back(Value{.id = id, .width = x.width, .domain = x.domain});
  }

  Value scaled(const Value& x, float factor) {
    if (factor == 1) return x;
    const Value out = array_like(x);
    graph_.nodes.push_back({Scale{x, factor, out}, layer_});
    return out;
  }

  void add(Store op) {
    op.x = scaled(op.x, row_factors_[op.rows.id]);
    graph_.nodes.push_back({op, layer_});
  }

  // A factor leaves the order of the scores as it is.
  void add(SelectRows op) {
    op.queries = scaled(op.queries, query_factor(op.queries));
    graph_.nodes.push_back({op, layer_});
  }

  void add(Attend op) {
    const float value_factor = row_factors_[op.sources[0].values.id];
    op.scale /= query_factor(op.queries) * row_factors_[op.sources[0].keys.id];
    op.queries = scaled(op.queries, query_factor(op.queries));
    const Value result = op.out;
    if (value_factor != 1) op.out = array_like(result);
    graph_.nodes.push_back({op, layer_});
    if (value_factor != 1)
      graph_.nodes.push_back({Scale{op.out, 1 / value_factor, result}, layer_});
  }

  Graph& graph_;
  std::vector<float> row_factors_;                      // by the id of the rows
  std::map<std::pair<int, int>, float> query_factors_;  // by the value's id and offset
  int layer_ = -1;
};

}  // namespace

std::vector<float> scale_kv(Graph& graph, const AttentionRange& range, ThreadPool& threads) {
  return KvScaling(graph, range, threads).run();
}

}  // namespace hf2q
