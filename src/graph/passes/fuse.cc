// Four rules: a norm joins the matmuls that read it; matmuls with one input become one task;
// gating and residuals join the matmul before them; and row-wise ops chain. A pick needs no task
// where its reader can step through the original.
//
// Nodes are visited in order, and each task stands where its first node stood. It may absorb a
// later node only if that node's other inputs are ready by then.
#include <map>
#include <type_traits>

#include "base/error.h"
#include "base/overloaded.h"
#include "graph/passes/passes.h"

namespace hf2q {
namespace {

class Fusion {
 public:
  explicit Fusion(const Graph& graph)
      : graph_(graph), wiring_(graph), absorbed_(graph.nodes.size()) {}

  std::vector<LayerTask> run() {
    absorb_picks();
    absorb_shared_gates();
    std::vector<LayerTask> tasks;
    for (here_ = 0; here_ < std::ssize(graph_.nodes); ++here_) {
      if (!absorbed_[here_]) tasks.push_back({start_task(), graph_.nodes[here_].layer});
    }
    return tasks;
  }

 private:
  Task start_task() {
    const Node& node = graph_.nodes[here_];
    const auto other = [&](const auto& op) -> Task {
      if constexpr (std::is_constructible_v<Task, decltype(op)>) {
        return op;
      } else {
        return pipeline(op.x);
      }
    };
    return std::visit(
        Overloaded{[&](const Linear& op) -> Task { return projection(op); },
                   [&](const RmsNorm& op) -> Task { return normed_projection_or_pipeline(op); },
                   [&](const Experts& op) -> Task { return expert_sum(op); },
                   [&](const Concatenate& op) -> Task { return pipeline(op.left); },
                   [&](const Route& op) -> Task {
                     return Routing{op, routes_++};
                   },
                   other},
        node.op);
  }

  template <typename Kind>
  const Kind* free_op(int node) const {
    return node < 0 || absorbed_[node] ? nullptr : std::get_if<Kind>(&graph_.nodes[node].op);
  }

  // The node that is the only reader of an array and reads all of it, or -1.
  int sole_reader(const Value& array) const {
    const std::vector<int>& readers = wiring_.readers[array.id];
    if (readers.size() != 1 || graph_.holds_logits(array)) return -1;
    for (const Value& input : operands(graph_.nodes[readers[0]].op).inputs) {
      if (input == array) return readers[0];
    }
    return -1;
  }

  // The groups of a matmul must stay aligned.
  void absorb_picks() {
    for (size_t node = 0; node < graph_.nodes.size(); ++node) {
      const auto* pick = std::get_if<Pick>(&graph_.nodes[node].op);
      if (pick == nullptr) continue;
      const int runs = pick->out.width / pick->width;
      const Linear* linear = free_op<Linear>(sole_reader(pick->out));
      const Concatenate* joined = free_op<Concatenate>(sole_reader(pick->out));
      absorbed_[node] = (linear && runs > 1 && linear->groups == runs && pick->offset == 0 &&
                         pick->period % 8 == 0 && pick->width % 8 == 0) ||
                        (joined && joined->runs == runs && joined->right == pick->out);
      if (absorbed_[node]) picks_[pick->out.id] = pick;
    }
  }

  // A shared expert's result, under one sigmoid gate for the row, that only joins the routed sum.
  void absorb_shared_gates() {
    for (int node = 0; node < std::ssize(graph_.nodes); ++node) {
      const Experts* experts = free_op<Experts>(node);
      const int joining = experts != nullptr ? sole_reader(experts->out) : -1;
      const Add* add = free_op<Add>(joining);
      if (add == nullptr) continue;
      const int writer = wiring_.writer[(add->x == experts->out ? add->addend : add->x).id];
      const GatedActivate* gated = writer < node ? free_op<GatedActivate>(writer) : nullptr;
      if (gated == nullptr || sole_reader(gated->out) != joining || gated->gate.width != 1 ||
          gated->gating.activation != Activation::kSigmoid || !gated->gating.is_linear_in_up()) {
        continue;
      }
      absorbed_[writer] = true;
      shared_gates_[node] = gated;
    }
  }

  const Pick* absorbed_pick(const Value& value) const {
    const auto found = picks_.find(value.id);
    return found != picks_.end() ? found->second : nullptr;
  }

  // If `node` adds something that is ready to `sum`, absorbs it, moves `sum` on to its result and
  // returns the addend.
  Value absorb_add(int node, Value& sum) {
    const Add* add = free_op<Add>(node);
    if (add == nullptr) return {};
    const Value addend = add->x == sum ? add->addend : add->x;
    if (wiring_.writer[addend.id] >= here_) return {};
    absorbed_[node] = true;
    sum = add->out;
    return addend;
  }

  static bool is_sibling(const Linear* linear, const Value& x, bool on_host) {
    return linear != nullptr && linear->x == x && linear->groups == 1 &&
           linear->weight.on_host == on_host;
  }

  // The ungrouped matmuls of x that no task has yet, with weights on the host or on the device.
  std::vector<int> linears_of(const Value& x, bool on_host) const {
    std::vector<int> nodes;
    for (const int node : wiring_.readers[x.id]) {
      if (is_sibling(free_op<Linear>(node), x, on_host)) nodes.push_back(node);
    }
    return nodes;
  }

  // The gating that is the only reader of two bias-free matmuls, `linear` and a sibling.
  std::optional<Matmul> absorb_gated_pair(const Linear& linear) {
    const int node = sole_reader(linear.out);
    const GatedActivate* gated = free_op<GatedActivate>(node);
    if (gated == nullptr || gated->gate.width != gated->up.width) return std::nullopt;
    const int gate_node = wiring_.writer[gated->gate.id];
    const int up_node = wiring_.writer[gated->up.id];
    const Linear* gate = free_op<Linear>(gate_node);
    const Linear* up = free_op<Linear>(up_node);
    for (const Linear* half : {gate, up}) {
      if (!is_sibling(half, linear.x, linear.weight.on_host) || half->bias ||
          sole_reader(half->out) != node) {
        return std::nullopt;
      }
    }
    absorbed_[node] = absorbed_[gate_node] = absorbed_[up_node] = true;
    return Matmul{
        .weight = gate->weight, .up = up->weight, .gating = gated->gating, .out = gated->out};
  }

  std::vector<Matmul> absorb_matmuls(const std::vector<int>& nodes) {
    std::vector<Matmul> matmuls;
    for (const int node : nodes) {
      const Linear* linear = free_op<Linear>(node);
      if (linear == nullptr) continue;
      if (const std::optional<Matmul> pair = absorb_gated_pair(*linear)) {
        matmuls.push_back(*pair);
        continue;
      }
      absorbed_[node] = true;
      Matmul matmul = {.weight = linear->weight, .bias = linear->bias, .out = linear->out};
      matmul.addend = absorb_add(sole_reader(matmul.out), matmul.out);
      matmuls.push_back(matmul);
    }
    return matmuls;
  }

  Projection projection(const Linear& first) {
    const Pick* pick = absorbed_pick(first.x);
    return {.x = pick != nullptr ? pick->x : first.x,
            .groups = first.groups,
            .matmuls = absorb_matmuls(
                first.groups > 1 ? std::vector{here_} : linears_of(first.x, first.weight.on_host))};
  }

  Task normed_projection_or_pipeline(const RmsNorm& norm) {
    const std::vector<int> linears = linears_of(norm.out, /*on_host=*/false);
    if (norm.width != norm.x.width || linears.empty()) return pipeline(norm.x);
    const bool others_read = linears.size() < wiring_.readers[norm.out.id].size();
    return Projection{.x = norm.x,
                      .norm = norm,
                      .normed = others_read ? norm.out : Value{},
                      .matmuls = absorb_matmuls(linears)};
  }

  ExpertSum expert_sum(const Experts& experts) {
    ExpertSum sum = {.experts = experts};
    for (Value& addend : sum.addends)
      addend = absorb_add(sole_reader(sum.experts.out), sum.experts.out);
    if (const auto found = shared_gates_.find(here_); found != shared_gates_.end()) {
      sum.addends[0] = found->second->up;
      sum.addend_gate = found->second->gate;
    }
    return sum;
  }

  // Absorbs `node` if it gates the chain's result, channel by channel, by something that is ready.
  bool absorb_gate(int node, RowPipeline& chain) {
    const GatedActivate* gated = free_op<GatedActivate>(node);
    if (gated == nullptr || gated->up != chain.out || gated->gate.width != chain.out.width ||
        wiring_.writer[gated->gate.id] >= here_) {
      return false;
    }
    absorbed_[node] = true;
    chain.gate = gated->gate;
    chain.gating = gated->gating;
    chain.out = gated->out;
    return true;
  }

  // Absorbs `node` if it puts something that is ready after the chain's result.
  bool absorb_tail(int node, RowPipeline& chain) {
    const Concatenate* joined = free_op<Concatenate>(node);
    if (joined == nullptr || joined->left != chain.out || chain.pick ||
        (chain.norm && joined->runs > 1) || wiring_.writer[joined->right.id] >= here_) {
      return false;
    }
    const int width = joined->right.width / joined->runs;
    chain.tail = {joined->right, joined->runs, width, width};
    if (const Pick* pick = absorbed_pick(joined->right)) {
      chain.tail->x = pick->x.slice(pick->offset, pick->x.width - pick->offset);
      chain.tail->period = pick->period;
    }
    absorbed_[node] = true;
    chain.out = joined->out;
    return true;
  }

  // The longest chain from here whose ops come in a pipeline's order.
  RowPipeline pipeline(const Value& x) {
    RowPipeline chain = {.x = x, .out = x};
    int next = here_;
    const auto absorb = [&]<typename Kind>(std::optional<Kind>& step) {
      const Kind* op = free_op<Kind>(next);
      if (op == nullptr) return;
      step = *op;
      absorbed_[next] = true;
      chain.out = op->out;
      next = sole_reader(chain.out);
    };
    absorb(chain.pick);
    absorb(chain.norm);
    if (absorb_tail(next, chain)) next = sole_reader(chain.out);
    absorb(chain.rope);
    absorb(chain.hadamard);
    absorb(chain.round);
    if (!absorb_gate(next, chain)) chain.addend = absorb_add(next, chain.out);
    if (chain.gate || chain.addend) next = sole_reader(chain.out);
    std::optional<Scale> scale;
    absorb(scale);
    if (scale) chain.factor = scale->factor;
    if (const Store* store = free_op<Store>(next)) {
      absorbed_[next] = true;
      chain.rows = store->rows;
      chain.out = {};
    }
    HF2Q_CHECK(absorbed_[here_]);
    return chain;
  }

  const Graph& graph_;
  const Wiring wiring_;
  std::vector<bool> absorbed_;
  std::map<int, const Pick*> picks_;  // that their readers absorb, by the ids of their results
  std::map<int, const GatedActivate*>
      shared_gates_;  // by the nodes of the experts that absorb them
  int here_ = 0;
  int routes_ = 0;
};

}  // namespace

std::vector<LayerTask> fuse(const Graph& graph) { return Fusion(graph).run(); }

}  // namespace hf2q
