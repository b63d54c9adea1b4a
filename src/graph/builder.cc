#include "graph/builder.h"

#include <algorithm>
#include <bit>

#include "graph/fields.h"
#include "graph/recording.h"
#include "graph/step.h"

namespace hf2q {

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

void GraphBuilder::append(Op op) {
  if (const auto* read = std::get_if<Supplied>(&op)) {
    graph_.supplied_width = std::max(graph_.supplied_width, read->first_channel + read->out.width);
  }
  if (const auto* written = std::get_if<Emit>(&op)) {
    graph_.features = {written->first_channel + written->x.width, written->x.domain};
  }
  graph_.nodes.push_back({std::move(op), layer_});
}

int GraphBuilder::begin_layers() {
  const int last = std::ranges::max_element(graph_.nodes, {}, &Node::layer)->layer;
  return layer_ = first_layer_ = std::max(last, first_layer_) + 1;
}

void GraphBuilder::begin_drafter(const StateLayout& model_state) {
  const StateLayout& both = graph_.state;
  HF2Q_CHECK(both.recurrent.size() == model_state.recurrent.size());
  graph_.drafter = {.first_layer = begin_layers(),
                    .pools = static_cast<int>(both.rows.size() - model_state.rows.size()),
                    .groups = static_cast<int>(both.groups.size() - model_state.groups.size())};
}

void GraphBuilder::begin_pass() { graph_.drafter.passes.push_back({begin_layers()}); }

void GraphBuilder::end_pass(Value logits) {
  HF2Q_CHECK(logits.domain == Domain::kOutputs && logits == graph_.arrays[logits.id]);
  logits.builder = nullptr;
  graph_.drafter.passes.back().logits = logits;
}

Value GraphBuilder::embed(const Matrix& table, float scale, int axis) {
  HF2Q_CHECK(axis >= kByToken && axis < kAxes);
  if (table.type() == DType::kI32 || table.rows <= 0 || table.columns() <= 0) {
    throw InputError("op embed: {} is empty or holds integers", table.tensor->name);
  }
  const Value out = new_array(table.columns(), Domain::kTokens);
  append(Embed{table, scale, axis, out});
  return out;
}

Value GraphBuilder::token_number() {
  const Value out = new_array(1, Domain::kTokens);
  append(TokenNumber{out});
  return out;
}

Value GraphBuilder::supplied(int first_channel, int width) {
  if (width <= 0) throw InputError("op supplied: its result would be empty");
  const Value out = new_array(width, Domain::kTokens);
  append(Supplied{.first_channel = first_channel, .out = out});
  return out;
}

Graph GraphBuilder::finish(Value logits) {
  HF2Q_CHECK(!logits || (logits.domain == Domain::kOutputs && logits == graph_.arrays[logits.id]));
  for (Value& array : graph_.arrays) array.builder = nullptr;
  for (Node& node : graph_.nodes) {
    const Fields all = fields(node.op);
    for (Value* value : all.inputs) value->builder = nullptr;
    for (Value* value : all.outputs) value->builder = nullptr;
  }
  if (logits) graph_.logits = graph_.arrays[logits.id];
  return std::move(graph_);
}

Value replace_supplied(Value x, int first_channel) {
  Supplied op = {.fallback = x, .first_channel = first_channel};
  const Recording recording(op);
  recording.needs_every_token();
  return recording.result(x.width);
}

void emit(Value x) {
  const Features& earlier = x.builder->features();
  Emit op = {x, earlier.width};
  const Recording recording(op);
  recording.require(earlier.width == 0 || earlier.domain == x.domain,
                    "the features before it have different rows");
  recording.append(x.holds_indices ? 1 : 0);
}

Value ngram_embed(NgramEmbed op) {
  op.table.on_host = true;
  const Recording recording(op);
  const NgramHash& hash = op.hash;
  const auto heads = static_cast<int>(hash.first_rows.size());
  recording.multiplies(op.table, op.table.columns());
  recording.equal("the number of multipliers", std::ssize(hash.multipliers), op.tokens.width);
  recording.divides("the number of n-gram lengths", op.tokens.width - 1, heads);
  recording.equal("the number of row counts", std::ssize(hash.row_counts), heads);
  for (int head = 0; head < heads; ++head) {
    const int64_t first = hash.first_rows[head];
    const int64_t count = hash.row_counts[head];
    recording.require(first >= 0 && count > 0 && count <= op.table.rows - first,
                      fmt::format("head {} has no rows, or leaves the table", head));
  }
  return recording.result(heads * op.table.columns());
}

Value gather_outputs(Value x) {
  GatherOutputs op = {.x = x};
  return Recording(op).output_result(x.width);
}

Value average_rows(Value x) {
  AverageRows op = {.x = x};
  return Recording(op).output_result(x.width);
}

Value join_rows(Value x, int count) {
  JoinRows op = {.x = x, .count = count};
  const Recording recording(op);
  recording.require(count > 0, "its result would be empty");
  return recording.output_result(x.width * count);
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
  if (op.weight.size() != op.x.width)
    recording.size_if_present("the weight's size", op.weight, op.width);
  return recording.result(op.x.width);
}

Value layer_norm(LayerNorm op) {
  const Recording recording(op);
  recording.equal("the weight's size", op.weight.size(), op.x.width);
  recording.size_if_present("the bias's size", op.bias, op.x.width);
  return recording.result(op.x.width);
}

Value l2_clip(L2Clip op) {
  const Recording recording(op);
  recording.needs_every_token();
  recording.divides("the width", op.width, op.x.width);
  recording.size_if_present("the weight's size", op.weight, op.x.width);
  HF2Q_CHECK(op.limit > 0 && op.log_scale.floor > 0);
  return recording.result(op.x.width);
}

Value standardize(Value x, const Vector& mean, const Vector& scale) {
  Standardize op = {.x = x, .mean = mean, .scale = scale};
  const Recording recording(op);
  recording.equal("the number of means", mean.size(), x.width);
  recording.equal("the number of scales", scale.size(), x.width);
  return recording.result(x.width);
}

Value rope(Rope op) {
  const Recording recording(op);
  recording.needs_every_token();
  recording.divides("the head size", op.head_dim, op.x.width);
  const int turning = 2 * op.frequencies.size();
  recording.require(
      turning > 0 && op.first_channel >= 0 && op.first_channel + turning <= op.head_dim,
      fmt::format("{} channels do not fit a head of {}", turning, op.head_dim));
  recording.size_if_present("the number of axes", op.axes, op.frequencies.size());
  HF2Q_CHECK(op.temperature.period > 0);
  for (const float axis : op.axes.values()) HF2Q_CHECK(axis >= 0 && axis < kAxes);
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

Value concatenate(Value left, Value right, int runs) {
  Concatenate op = {.left = left, .right = right, .runs = runs};
  const Recording recording(op);
  recording.divides("the number of runs", runs, left.width);
  recording.divides("the number of runs", runs, right.width);
  return recording.result(left.width + right.width);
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

Value clamp(Value x, float lowest, float highest) {
  Clamp op = {.x = x, .lowest = lowest, .highest = highest};
  const Recording recording(op);
  recording.require(lowest <= highest, fmt::format("nothing lies from {} to {}", lowest, highest));
  return recording.result(x.width);
}

Value keep_largest(Value x, int count) {
  KeepLargest op = {.x = x, .count = count};
  const Recording recording(op);
  recording.require(count > 0 && count <= x.width,
                    fmt::format("it cannot keep {} of {} channels", count, x.width));
  return recording.result(x.width);
}

Value place_channels(Value x, const Vector& sources) {
  PlaceChannels op = {.x = x, .sources = sources};
  for (const float source : sources.values()) HF2Q_CHECK(source < static_cast<float>(x.width));
  return Recording(op).result(sources.size());
}

Value block_conv(BlockConv op) {
  const Recording recording(op);
  recording.needs_every_token();
  recording.divides("the width", op.x.width, op.filter.size());
  recording.divides("the number of taps", op.taps(), op.gains.width);
  recording.divides("the group count", op.gains.width / op.taps(), op.x.width);
  return recording.result(op.x.width);
}

Value activate(Value x, Activation activation) {
  Activate op = {.x = x, .activation = activation};
  return Recording(op).result(x.width);
}

Value gated_activate(Value gate, Value up, Gating gating) {
  GatedActivate op = {.gate = gate, .up = up, .gating = gating};
  const Recording recording(op);
  if (gate.width != 1) recording.equal("the gate's width", gate.width, up.width);
  return recording.result(up.width);
}

Value blend(Blend op) {
  const Recording recording(op);
  for (const Value& other : {op.message, op.forget, op.gain}) {
    recording.equal("an input's width", other.width, op.x.width);
  }
  return recording.result(op.x.width);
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

void store(Value x, const PagedState& rows) {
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
  recording.require(first.keys.spec.retention.tokens_per_row == 1,
                    "its first source must have a row for every token");
  recording.require(!op.bidirectional || op.sources.size() == 1,
                    "it cannot look ahead in two sources");
  recording.divides("the head size", op.head_dim, op.queries.width);
  recording.divides("the head size", op.head_dim, first.keys.spec.width);
  recording.divides("the KV head count", op.kv_heads(), op.heads());
  recording.size_if_present("the number of sinks", op.sinks, op.heads());
  if (op.relative_bias) {
    recording.require(
        op.sources.size() == 1 && op.relative_bias.size() % (2 * op.heads()) == op.heads(),
        "a relative bias needs one source, and an odd number of entries for each head");
  }
  if (const DynamicBias& bias = op.dynamic_bias) {
    HF2Q_CHECK(op.sources.size() == 1 && !first.selected && !op.sinks && !op.relative_bias);
    recording.equal("the number of sinks", bias.sinks.width, op.heads());
    recording.divides("the head count", op.heads(), bias.states.width);
    recording.divides("the bias's rank", bias.rank(), bias.profiles.size());
  }
  recording.divides("the KV head count", op.kv_heads(), first.values.spec.width);
  if (op.value_dim == 0) op.value_dim = op.value_stride();
  recording.require(
      op.value_dim > 0 && op.value_dim <= op.value_stride() && op.value_stride() <= op.head_dim,
      fmt::format("it cannot sum {} channels of values with heads of {}, beside keys of {}",
                  op.value_dim, op.value_stride(), op.head_dim));
  int selections = 0;
  for (const AttentionSource& source : op.sources) {
    recording.equal("the keys' width", source.keys.spec.width, first.keys.spec.width);
    recording.equal("the values' width", source.values.spec.width, first.values.spec.width);
    recording.require(
        source.keys.group == source.values.group && !source.keys.spec.retention.history_only,
        "keys and values must be kept whole, and alike");
    selections += source.selected ? 1 : 0;
  }
  return recording.result(op.heads() * op.value_dim, selections);
}

Value select_rows(SelectRows op) {
  const Recording recording(op);
  recording.needs_every_token();
  recording.equal("the queries' width", op.queries.width,
                  int64_t{op.head_weights.width} * op.keys.spec.width);
  const int ratio = op.lists_tokens ? op.keys.spec.retention.tokens_per_row : 1;
  recording.require(op.top_k > 0, "its result would be empty");
  op.out = recording.array((op.top_k + 1) * ratio - 1, true);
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
  HF2Q_CHECK(!op.skip || (!op.strength && !op.decays_by_channel()));
  if (op.decays_by_channel()) {
    recording.equal("the decays' width", op.decay.width, op.keys.width);
  } else {
    recording.equal("the decays' width", op.decay.width, op.value_heads());
    recording.equal("the number of decay rates", op.decay_rate.size(), op.value_heads());
    recording.equal("the number of decay biases", op.decay_bias.size(), op.value_heads());
  }
  recording.equal("the state's size", op.state.size, int64_t{op.values.width} * op.key_dim());
  return recording.result(op.values.width);
}

Value causal_conv(CausalConv op) {
  const Recording recording(op);
  recording.equal("the filter's size", op.filter.size(),
                  int64_t{op.x.width} * op.history.spec.retention.window);
  recording.size_if_present("the bias's size", op.bias, op.x.width);
  if (const int taps = op.history.spec.retention.window; op.dynamic_taps) {
    recording.divides("the number of taps", taps, op.dynamic_taps.width);
    recording.divides("the head count", op.dynamic_taps.width / taps, op.x.width);
  }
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
  recording.divides("the group count", op.groups, experts);
  if (op.groups > 1) {
    const int size = experts / op.groups;
    recording.require(
        !op.table && size >= 2 && op.top_groups <= op.groups && op.top_k <= op.top_groups * size,
        fmt::format("it cannot choose {} experts from {} of {} groups of {}", op.top_k,
                    op.top_groups, op.groups, size));
  }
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
  recording.multiplies(op.down, op.gate.rows, op.down.count());
  if (op.up) {
    recording.multiplies(op.up, op.x.width, op.down.count());
    recording.equal("the up matrices' row count", op.up.rows, op.gate.rows);
  } else {
    recording.require(op.gating.is_linear_in_up(), "its gating needs up matrices");
  }
  const int count = op.down.count();
  recording.size_if_present("the gate bias's size", op.gate_bias, count * op.gate.rows);
  recording.size_if_present("the up bias's size", op.up_bias, count * op.up.rows);
  recording.size_if_present("the down bias's size", op.down_bias, count * op.down.rows);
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

Value gated_read(Value streams, Value gates, int count) {
  GatedRead op = {streams, gates};
  const Recording recording(op);
  recording.divides("the stream count", count, streams.width);
  recording.equal("the gates' width", gates.width, streams.width);
  return recording.result(streams.width / count);
}

Value gated_write(GatedWrite op) {
  const Recording recording(op);
  const int width = op.gates.width * op.x.width;
  if (op.streams) recording.equal("the streams' width", op.streams.width, width);
  return recording.result(width);
}

Value stream_score(Value keys, Value queries, int count) {
  StreamScore op = {keys, queries};
  const Recording recording(op);
  recording.divides("the stream count", count, keys.width);
  recording.equal("the queries' width", queries.width, keys.width);
  return recording.result(count);
}

Value depth_attend(DepthAttend op) {
  const Recording recording(op);
  recording.divides("the width", op.width(), op.blocks.width);
  recording.divides("the width", op.width(), op.queries.size());
  recording.require(op.sources() <= DepthAttend::kMaxSources,
                    fmt::format("it takes at most {} sources", DepthAttend::kMaxSources));
  return recording.result(op.queries.size());
}

}  // namespace hf2q
