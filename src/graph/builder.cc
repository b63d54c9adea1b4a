#include "graph/builder.h"

#include <bit>

#include "base/error.h"
#include "graph/fields.h"

namespace hf2q {
namespace {

// Checks one op's operands, and then records it.
template <typename Kind>
class Recording {
 public:
  explicit Recording(Kind& op) : op_(op), operands_(operands(op)) {
    HF2Q_CHECK(!operands_.inputs.empty());
    for (const Value& input : operands_.inputs) {
      require(input.domain == first().domain, "its inputs have different rows");
    }
    for (const Vector& vector : operands_.vectors) {
      require(vector.tensor->type == DType::kF32, vector.tensor->name + " is not F32");
    }
  }

  void require(bool condition, std::string_view fault) const {
    if (condition) return;
    const int layer = first().builder->layer();
    throw InputError("{}op {}: {}", layer < 0 ? "" : fmt::format("layer {}, ", layer),
                     operands_.name, fault);
  }

  void equal(std::string_view what, int64_t found, int64_t expected) const {
    require(found == expected, fmt::format("{} is {}, but should be {}", what, found, expected));
  }

  void divides(std::string_view what, int part, int whole) const {
    require(part > 0 && whole % part == 0,
            fmt::format("{} is {}, which does not divide {}", what, part, whole));
  }

  void size_if_present(std::string_view what, const Vector& vector, int expected) const {
    if (vector) equal(what, vector.size(), expected);
  }

  void multiplies(const Matrix& matrix, int columns, int count = 1) const {
    const std::string& name = matrix.tensor->name;
    require(matrix.type() != DType::kI32, name + " holds integers");
    equal("the column count of " + name, matrix.columns(), columns);
    equal("the number of matrices in " + name, matrix.count(), count);
  }

  void needs_every_token() const {
    require(first().domain == Domain::kTokens, "it needs a row for every token");
  }

  Value array(int width, bool holds_indices = false) const {
    require(width > 0, "its result would be empty");
    return first().builder->new_array(width, first().domain, holds_indices);
  }

  // `index_inputs` is how many of the inputs hold indices.
  void append(int index_inputs = 0) const {
    for (const Value& input : operands_.inputs) index_inputs -= input.holds_indices ? 1 : 0;
    require(index_inputs == 0, "it was given indices for numbers, or numbers for indices");
    first().builder->append(op_);
  }

  Value result(int width, int index_inputs = 0) const {
    op_.out = array(width);
    append(index_inputs);
    return op_.out;
  }

 private:
  const Value& first() const { return operands_.inputs[0]; }

  Kind& op_;
  Operands operands_;
};

}  // namespace

Value Value::slice(int first, int count) const {
  if (first < 0 || count <= 0 || first > width - count) {
    throw InputError("cannot take {} columns from column {} of {}", count, first, width);
  }
  Value part = *this;
  part.offset += first;
  part.width = count;
  return part;
}

GraphBuilder::GraphBuilder(StateLayout state) { graph_.state = std::move(state); }

Value GraphBuilder::new_array(int width, Domain domain, bool holds_indices) {
  const int id = static_cast<int>(graph_.arrays.size());
  return graph_.arrays.emplace_back(Value{id, 0, width, domain, holds_indices, this});
}

void GraphBuilder::append(Op op) { graph_.nodes.push_back({std::move(op), layer_}); }

Value GraphBuilder::embed(const Matrix& table, float scale) {
  if (table.type() == DType::kI32 || table.rows <= 0 || table.columns() <= 0) {
    throw InputError("op embed: {} is empty or holds integers", table.tensor->name);
  }
  const Value out = new_array(table.columns(), Domain::kTokens);
  append(Embed{table, scale, out});
  return out;
}

Graph GraphBuilder::finish(Value logits) {
  HF2Q_CHECK(logits.domain == Domain::kOutputs && logits == graph_.arrays[logits.id]);
  for (Value& array : graph_.arrays) array.builder = nullptr;
  for (Node& node : graph_.nodes) {
    const Fields all = fields(node.op);
    for (Value* value : all.inputs) value->builder = nullptr;
    for (Value* value : all.outputs) value->builder = nullptr;
  }
  graph_.logits = graph_.arrays[logits.id];
  return std::move(graph_);
}

Value gather_outputs(Value x) {
  GatherOutputs op = {.x = x};
  const Recording recording(op);
  recording.needs_every_token();
  op.out = x.builder->new_array(x.width, Domain::kOutputs);
  recording.append();
  return op.out;
}

Value linear(Linear op) {
  const Recording recording(op);
  recording.divides("the group count", op.groups, op.x.width);
  recording.divides("the group count", op.groups, op.weight.rows);
  recording.multiplies(op.weight, op.x.width / op.groups);
  recording.size_if_present("the bias's size", op.bias, op.weight.rows);
  return recording.result(op.weight.rows);
}

Value rms_norm(RmsNorm op) {
  const Recording recording(op);
  recording.divides("the width", op.width, op.x.width);
  recording.size_if_present("the weight's size", op.weight, op.width);
  return recording.result(op.x.width);
}

Value rope(Rope op) {
  const Recording recording(op);
  recording.needs_every_token();
  recording.divides("the head size", op.head_dim, op.x.width);
  const int turning = 2 * op.frequencies.size();
  recording.require(
      turning > 0 && op.first_channel >= 0 && op.first_channel + turning <= op.head_dim,
      fmt::format("{} channels do not fit a head of {}", turning, op.head_dim));
  return recording.result(op.x.width);
}

Value pick(Pick op) {
  const Recording recording(op);
  recording.divides("the period", op.period, op.x.width);
  recording.require(op.offset >= 0 && op.offset + op.width <= op.period, "it leaves its period");
  return recording.result(op.x.width / op.period * op.width);
}

Value repeat(Value x, int times) {
  Repeat op = {.x = x};
  return Recording(op).result(x.width * times);
}

Value operator+(Value x, Value addend) {
  Add op = {.x = x, .addend = addend};
  const Recording recording(op);
  recording.equal("the addend's width", addend.width, x.width);
  return recording.result(x.width);
}

Value operator*(Value x, float factor) {
  Scale op = {.x = x, .factor = factor};
  return Recording(op).result(x.width);
}

Value soft_cap(Value x, float cap) {
  SoftCap op = {.x = x, .cap = cap};
  const Recording recording(op);
  recording.require(cap > 0, "the cap is not positive");
  return recording.result(x.width);
}

Value gated_activate(Value gate, Value up, Gating gating) {
  GatedActivate op = {.gate = gate, .up = up, .gating = gating};
  const Recording recording(op);
  if (gate.width != 1) recording.equal("the gate's width", gate.width, up.width);
  return recording.result(up.width);
}

Value hadamard(Value x, int width) {
  Hadamard op = {.x = x, .width = width};
  const Recording recording(op);
  recording.divides("the width", width, x.width);
  recording.require(std::has_single_bit(static_cast<unsigned>(width)),
                    fmt::format("the width is {}, not a power of two", width));
  return recording.result(x.width);
}

Value round(Round op) {
  const Recording recording(op);
  recording.divides("the period", op.period, op.x.width);
  recording.divides("the block size", op.block, op.width);
  recording.require(op.width > 0 && op.width <= op.period, "its width does not fit its period");
  return recording.result(op.x.width);
}

void store(Value x, const Rows& rows) {
  Store op = {x, rows};
  const Recording recording(op);
  recording.needs_every_token();
  recording.equal("the width", x.width, rows.spec.width);
  recording.append();
}

Value attend(Attend op) {
  const Recording recording(op);
  recording.needs_every_token();
  recording.require(op.sources.size() == 1 || op.sources.size() == 2, "it takes 1 or 2 sources");
  const AttentionSource& first = op.sources[0];
  recording.require(first.keys.spec.retention.tokens_per_row == 1 && !first.selected,
                    "its first source must show a token its own row");
  recording.divides("the head size", op.head_dim, op.queries.width);
  recording.divides("the head size", op.head_dim, first.keys.spec.width);
  recording.divides("the KV head count", op.kv_heads(), op.heads());
  recording.size_if_present("the number of sinks", op.sinks, op.heads());
  int selections = 0;
  for (const AttentionSource& source : op.sources) {
    recording.equal("the keys' width", source.keys.spec.width, first.keys.spec.width);
    recording.equal("the values' width", source.values.spec.width, first.keys.spec.width);
    recording.require(
        source.keys.group == source.values.group && !source.keys.spec.retention.history_only,
        "keys and values must be kept whole, and alike");
    selections += source.selected ? 1 : 0;
  }
  return recording.result(op.queries.width, selections);
}

Value select_rows(SelectRows op) {
  const Recording recording(op);
  recording.needs_every_token();
  recording.equal("the queries' width", op.queries.width,
                  int64_t{op.head_weights.width} * op.keys.spec.width);
  op.out = recording.array(op.top_k, true);
  recording.append();
  return op.out;
}

Value gated_delta(GatedDelta op) {
  const Recording recording(op);
  recording.needs_every_token();
  recording.divides("the key head count", op.key_heads, op.keys.width);
  recording.divides("the key head count", op.key_heads, op.value_heads());
  recording.divides("the value head count", op.value_heads(), op.values.width);
  recording.equal("the queries' width", op.queries.width, op.keys.width);
  recording.equal("the strengths' width", op.strength.width, op.value_heads());
  recording.equal("the number of decay rates", op.decay_rate.size(), op.value_heads());
  recording.equal("the number of decay biases", op.decay_bias.size(), op.value_heads());
  recording.equal("the state's size", op.state.size, int64_t{op.values.width} * op.key_dim());
  return recording.result(op.values.width);
}

Value causal_conv(CausalConv op) {
  const Recording recording(op);
  recording.equal("the filter's size", op.filter.size(),
                  int64_t{op.x.width} * op.history.spec.retention.window);
  const Value out = recording.result(op.x.width);
  store(op.x, op.history);
  return out;
}

Value compress(Compress op, int width) {
  const Recording recording(op);
  const int span = op.values.width == 2 * width ? 2 : 1;
  recording.equal("the values' width", op.values.width, int64_t{span} * width);
  recording.equal("the scores' width", op.scores.width, op.values.width);
  recording.equal("the bias's size", op.position_bias.size(), int64_t{op.ratio} * op.values.width);
  recording.equal("the history's window", op.value_history.spec.retention.window,
                  int64_t{span} * op.ratio);
  recording.require(op.score_history.group == op.value_history.group, "its histories differ");
  const Value out = recording.result(width);
  store(op.values, op.value_history);
  store(op.scores, op.score_history);
  return out;
}

ChosenExperts route(Route op) {
  const Recording recording(op);
  const int experts = op.logits.width;
  recording.require(op.top_k <= experts,
                    fmt::format("it cannot choose {} of {} experts", op.top_k, experts));
  recording.size_if_present("the bias's size", op.bias, experts);
  recording.size_if_present("the number of scales", op.expert_scales, experts);
  if (op.table) {
    recording.needs_every_token();
    recording.require(op.table.type() == DType::kI32, op.table.tensor->name + " is not I32");
    recording.equal("the table's width", op.table.columns(), op.top_k);
  }
  op.ids = recording.array(op.top_k, true);
  op.weights = recording.array(op.top_k);
  recording.append();
  return {op.ids, op.weights};
}

Value experts(Experts op) {
  const Recording recording(op);
  recording.multiplies(op.gate, op.x.width, op.down.count());
  recording.multiplies(op.up, op.x.width, op.down.count());
  recording.multiplies(op.down, op.gate.rows, op.down.count());
  recording.equal("the up matrices' row count", op.up.rows, op.gate.rows);
  recording.equal("the number of weights", op.weights.width, op.ids.width);
  return recording.result(op.down.rows, 1);
}

SplitStreams hyper_split(HyperSplit op) {
  const Recording recording(op);
  recording.divides("the stream count", op.count, op.streams.width);
  const bool mixes = op.logits.width != op.count;
  const int mixing_width = mixes ? op.count + op.count * op.count : 0;
  recording.equal("the number of logits", op.logits.width, op.count + mixing_width);
  recording.equal("the base's size", op.base.size(), op.logits.width);
  recording.equal("the number of scales", op.scale.size(), mixes ? 3 : 1);
  if (mixes) op.mixing = recording.array(mixing_width);
  return {recording.result(op.streams.width / op.count), op.mixing};
}

Value hyper_merge(Value streams, Value x, Value mixing) {
  HyperMerge op = {streams, x, mixing};
  const Recording recording(op);
  recording.divides("the stream width", x.width, streams.width);
  const int count = streams.width / x.width;
  recording.equal("the mixing's width", mixing.width, count + count * count);
  return recording.result(streams.width);
}

}  // namespace hf2q
