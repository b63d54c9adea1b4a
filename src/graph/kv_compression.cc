#include "graph/kv_compression.h"

#include <numeric>

#include "base/error.h"
#include "base/overloaded.h"

namespace hf2q {
namespace {

class KvRewriting {
 public:
  KvRewriting(Graph& graph, DType type)
      : graph_(graph), type_(type), rotations_(graph.state.rows.size()) {}

  void run() {
    std::vector<Node> recorded;
    recorded.swap(graph_.nodes);
    for (const Node& node : recorded) choose_types(node.op);
    for (Node& node : recorded) {
      layer_ = node.layer;
      std::visit(Overloaded{[&](const Store& op) { add(op); }, [&](const Attend& op) { add(op); },
                            [&](const SelectRows& op) { add(op); },
                            [&](const auto& /*op*/) { graph_.nodes.push_back(node); }},
                 node.op);
    }
  }

 private:
  void choose_types(const Op& op) {
    // An indexer's keys are rotated and rounded already, and a second coarse rounding would add to
    // the first.
    if (const auto* select = std::get_if<SelectRows>(&op)) {
      set_type(select->keys, select->keys.spec.width, DType::kQ8_0);
    }
    const auto* attend = std::get_if<Attend>(&op);
    if (attend == nullptr) return;
    // Where the values are a part of the keys, no rotation may mix that with the rest.
    const int value_run = std::gcd(attend->value_dim, attend->value_stride());
    const int common = std::gcd(attend->head_dim, value_run);
    const int largest_power_of_two = common & -common;
    for (const AttentionSource& source : attend->sources) {
      set_type(source.keys, attend->head_dim, type_);
      set_type(source.values, value_run, type_);
      rotations_[source.keys.id] = largest_power_of_two;
      // Turning results back takes a stage of its own, which 8 bits are too fine to repay.
      if (type_ == DType::kQ4_0) rotations_[source.values.id] = largest_power_of_two;
    }
  }

  void set_type(const PagedState& rows, int head_dim, DType type) {
    const int block = info(type).block_size;
    if (head_dim % block != 0) {
      throw InputError(
          "keys and values can be compressed only if a head's size is a multiple of {}, and this "
          "model's is {}",
          block, head_dim);
    }
    graph_.state.rows[rows.id].spec.type = type;
  }

  void update(PagedState& rows) const { rows = graph_.state.rows[rows.id]; }

  Value array_like(const Value& x) {
    const auto id = static_cast<int>(graph_.arrays.size());
    return graph_.arrays.emplace_back(Value{.id = id, .width = x.width, .domain = x.domain});
  }

  Value rotated(const Value& x, int width) {
    if (width == 0) return x;
    const Value out = array_like(x);
    graph_.nodes.push_back({Hadamard{x, width, out}, layer_});
    return out;
  }

  void add(Store op) {
    update(op.rows);
    op.x = rotated(op.x, rotations_[op.rows.id]);
    graph_.nodes.push_back({op, layer_});
  }

  void add(SelectRows op) {
    HF2Q_CHECK(rotations_[op.keys.id] == 0);  // since its queries are not rotated
    update(op.keys);
    graph_.nodes.push_back({op, layer_});
  }

  // The Hadamard matrix is its own inverse.
  void add(Attend op) {
    const int key_rotation = rotations_[op.sources[0].keys.id];
    const int value_rotation = rotations_[op.sources[0].values.id];
    for (AttentionSource& source : op.sources) {
      // One query meets the keys of all sources, and one sum takes their values.
      HF2Q_CHECK(rotations_[source.keys.id] == key_rotation);
      HF2Q_CHECK(rotations_[source.values.id] == value_rotation);
      update(source.keys);
      update(source.values);
    }
    op.queries = rotated(op.queries, key_rotation);
    const Value result = op.out;
    if (value_rotation > 0) op.out = array_like(result);
    graph_.nodes.push_back({op, layer_});
    if (value_rotation > 0) {
      graph_.nodes.push_back({Hadamard{op.out, value_rotation, result}, layer_});
    }
  }

  Graph& graph_;
  DType type_;
  std::vector<int> rotations_;  // by the id of the rows: the size of their matrix, or 0 for none
  int layer_ = -1;
};

}  // namespace

void compress_kv(Graph& graph, int bits) {
  HF2Q_CHECK(bits == 16 || bits == 8 || bits == 4);
  if (bits < 16) KvRewriting(graph, bits == 8 ? DType::kQ8_0 : DType::kQ4_0).run();
}

}  // namespace hf2q
