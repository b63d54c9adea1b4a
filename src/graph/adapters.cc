#include "graph/adapters.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "base/arithmetic.h"
#include "base/error.h"
#include "graph/step.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

constexpr std::string_view kDownEnding = ".lora_down";
constexpr std::string_view kUpEnding = ".lora_up";
constexpr std::string_view kScalesName = "lora_scales";

// A GPU's GEMV, which keeps a draft's bits, takes rows that are a multiple of this.
constexpr int kRankAlignment = 8;

Factor zeros(int rows, int columns) {
  return {rows, columns, std::vector<float>(static_cast<size_t>(rows) * columns)};
}

void place(std::span<const float> values, Factor& into, int row, int column) {
  std::ranges::copy(values, into.values.begin() + int64_t{row} * into.columns + column);
}

// In 16 bits if that loses nothing.
Matrix stored(std::string name, const Factor& factor) {
  Tensor tensor;
  std::vector<float> decoded(factor.values.size());
  for (const DType type : {DType::kBF16, DType::kF16, DType::kF32}) {
    std::vector<std::byte> bytes(stored_bytes(type, std::ssize(decoded)));
    encode(type, factor.values, bytes);
    decode(type, bytes, decoded);
    tensor = tensor_in_memory(name, type, {factor.rows, factor.columns}, std::move(bytes));
    if (decoded == factor.values) break;
  }
  return {.tensor = std::make_shared<Tensor>(std::move(tensor)), .rows = factor.rows};
}

// How an op uses a weight.
struct Use {
  Matrix weight;
  bool is_lookup = false;
  int groups = 1;

  std::pair<std::string, bool> key() const { return {weight.tensor->name, is_lookup}; }
};

std::optional<Use> use_in(const Op& op) {
  if (const auto* linear = std::get_if<Linear>(&op)) {
    return Use{.weight = linear->weight, .groups = linear->groups};
  }
  if (const auto* embed = std::get_if<Embed>(&op)) return Use{embed->table, true};
  return std::nullopt;
}

// All adapters' updates of one use of a weight.
struct Stack {
  struct Member {
    int adapter = 0;
    int first_rank = 0;
    const LowRankUpdate* update = nullptr;
  };

  Use use;
  std::vector<Member> members;
  int used_ranks = 0;
  int first_scale = 0;  // its first column in the table of scales
  Matrix up;
  Matrix down;

  int rank() const { return round_up(used_ranks, kRankAlignment); }
  int width() const { return use.groups * rank(); }

  // [adapters + 1, width]
  Factor scales(int adapters) const {
    Factor table = zeros(adapters + 1, width());
    for (const auto& [adapter, first_rank, update] : members) {
      const std::vector<float> run(update->rank(), update->scale);
      for (int group = 0; group < use.groups; ++group) {
        place(run, table, adapter, group * rank() + first_rank);
      }
    }
    return table;
  }

  // A lookup reads a row of `up`, and multiplies that by `down`, which is therefore transposed.
  void join_factors() {
    Factor ups = zeros(use.weight.rows, rank());
    Factor downs = zeros(width(), use.weight.columns());
    for (const auto& [adapter, first_rank, update] : members) {
      for (int row = 0; row < ups.rows; ++row) place(update->up.row(row), ups, row, first_rank);
      for (int row = 0; row < update->down.rows; ++row) {
        const int group = row / update->rank();
        place(update->down.row(row), downs, group * rank() + first_rank + row % update->rank(), 0);
      }
    }
    const std::string name = use.weight.tensor->name + (use.is_lookup ? ".lookup" : "");
    up = stored(name + std::string(kUpEnding), ups);
    down = stored(name + std::string(kDownEnding), use.is_lookup ? downs.transposed() : downs);
  }
};

void check_fit(const Adapter& adapter, const LowRankUpdate& update, const Use& use) {
  const Matrix& weight = use.weight;
  const Factor& down = update.down;
  if (update.rank() > 0 && update.up.rows == weight.rows && down.columns == weight.columns() &&
      down.rows == int64_t{use.groups} * update.rank()) {
    return;
  }
  throw InputError(
      "the adapter {} has factors {} and {} for {}, which is {}{}", adapter.name,
      format_shape({update.up.rows, update.rank()}), format_shape({down.rows, down.columns}),
      update.weight, format_shape({weight.rows, weight.columns()}),
      use.groups == 1 ? "; is it for another model?" : fmt::format(" in {} groups", use.groups));
}

class AdapterRewriting {
 public:
  AdapterRewriting(Graph& graph, std::span<const Adapter> adapters) : graph_(graph) {
    for (const Node& node : graph.nodes) {
      if (const std::optional<Use> use = use_of(node)) stacks_[use->key()].use = *use;
    }
    for (const Adapter& adapter : adapters) {
      ++adapter_count_;
      for (const LowRankUpdate& update : adapter.updates) enlist(adapter, update);
    }
    std::erase_if(stacks_, [](const auto& entry) { return entry.second.members.empty(); });
  }

  void run() {
    if (stacks_.empty()) return;
    for (auto& [key, stack] : stacks_) stack.join_factors();
    std::vector<Node> recorded;
    recorded.swap(graph_.nodes);
    const Matrix table = table_of_scales();
    scales_ = new_array(table.columns(), Domain::kTokens);
    append(Embed{.table = table, .axis = kAdapterAxis, .out = scales_});
    for (Node& node : recorded) {
      layer_ = node.layer;
      const std::optional<Use> use = use_of(node);
      const auto found = use ? stacks_.find(use->key()) : stacks_.end();
      if (found == stacks_.end()) {
        graph_.nodes.push_back(std::move(node));
      } else if (const Stack& stack = found->second; use->is_lookup) {
        adapt(std::get<Embed>(node.op), &Embed::table, stack.up, stack.down, stack);
      } else {
        adapt(std::get<Linear>(node.op), &Linear::weight, stack.down, stack.up, stack);
      }
    }
  }

 private:
  // A drafter shares the embedding and the head as they are in the file.
  std::optional<Use> use_of(const Node& node) const {
    return node.layer < graph_.drafter.first_layer ? use_in(node.op) : std::nullopt;
  }

  void enlist(const Adapter& adapter, const LowRankUpdate& update) {
    const auto found = stacks_.find({update.weight, update.is_lookup});
    if (found == stacks_.end()) {
      throw InputError("the adapter {} changes {}, which the model does not {}", adapter.name,
                       update.weight,
                       update.is_lookup ? "look tokens up in" : "multiply every token by");
    }
    Stack& stack = found->second;
    check_fit(adapter, update, stack.use);
    stack.members.push_back({adapter_count_, stack.used_ranks, &update});
    stack.used_ranks += update.rank();
  }

  // Most weights have the same ranks and scales, and share their columns.
  Matrix table_of_scales() {
    std::map<std::vector<float>, int> first_columns;
    Factor by_column = {.columns = adapter_count_ + 1};
    for (auto& [key, stack] : stacks_) {
      const Factor own = stack.scales(adapter_count_).transposed();
      const auto [entry, is_new] = first_columns.emplace(own.values, by_column.rows);
      stack.first_scale = entry->second;
      if (!is_new) continue;
      by_column.rows += own.rows;
      by_column.values.insert(by_column.values.end(), own.values.begin(), own.values.end());
    }
    return stored(std::string(kScalesName), by_column.transposed());
  }

  Value new_array(int width, Domain domain) {
    const auto id = static_cast<int>(graph_.arrays.size());
    return graph_.arrays.emplace_back(Value{.id = id, .width = width, .domain = domain});
  }

  void append(Op op) { graph_.nodes.push_back({std::move(op), layer_}); }

  // The op runs twice: on its own weight, and on the `first` factor.
  template <typename Kind>
  void adapt(Kind op, Matrix Kind::*weight, const Matrix& first, const Matrix& second,
             const Stack& stack) {
    const Value result = op.out;
    const Domain domain = result.domain;
    const Value plain = op.out = new_array(result.width, domain);
    append(op);

    op.*weight = first;
    if constexpr (std::is_same_v<Kind, Linear>) op.bias = {};
    op.out = new_array(stack.width(), domain);
    append(op);

    Value scales = scales_.slice(stack.first_scale, stack.width());
    if (domain == Domain::kOutputs) {
      const Value gathered = new_array(scales.width, domain);
      append(GatherOutputs{std::exchange(scales, gathered), gathered});
    }
    const Value chosen = new_array(stack.width(), domain);
    append(GatedActivate{scales, op.out, {Activation::kIdentity}, chosen});
    const Value change = new_array(result.width, domain);
    append(Linear{.x = chosen, .weight = second, .groups = stack.use.groups, .out = change});
    append(Add{plain, change, result});
  }

  Graph& graph_;
  std::map<std::pair<std::string, bool>, Stack> stacks_;
  int adapter_count_ = 0;
  Value scales_;
  int layer_ = -1;
};

}  // namespace

Factor Factor::transposed() const {
  Factor other = zeros(columns, rows);
  for (int64_t r = 0; r < rows; ++r) {
    for (int64_t c = 0; c < columns; ++c) other.values[c * rows + r] = values[r * columns + c];
  }
  return other;
}

void apply_adapters(Graph& graph, std::span<const Adapter> adapters) {
  AdapterRewriting(graph, adapters).run();
}

bool is_adapter_matrix(std::string_view name) {
  return name == kScalesName || name.ends_with(kDownEnding) || name.ends_with(kUpEnding);
}

}  // namespace hf2q
