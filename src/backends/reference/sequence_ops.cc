// Ops through which a token meets the tokens before it.
#include "backends/reference/maths.h"
#include "backends/reference/ops.h"
#include "quant/half.h"

namespace hf2q::reference {
namespace {

// The rows of a pool that the token in `row` can see.
std::vector<int32_t> visible_rows(const PagedState& rows, int row, const Machine& machine) {
  const Retention& retention = rows.spec.retention;
  const int end = (machine.step().index(row) + 1) / retention.tokens_per_row;
  std::vector<int32_t> visible(std::min(end, retention.window));
  std::iota(visible.begin(), visible.end(), end - static_cast<int>(visible.size()));
  return visible;
}

std::vector<int32_t> attended_rows(const Attend& op, const AttentionSource& source, int row,
                                   Machine& machine) {
  if (!source.selected) {
    std::vector<int32_t> visible = visible_rows(source.keys, row, machine);
    const int lookahead = op.bidirectional ? machine.step().lookahead_of(row) : 0;
    const int first = visible.empty() ? 0 : visible.front();
    visible.resize(
        std::max<int64_t>(std::ssize(visible) + std::min(lookahead, op.max_lookahead), 0));
    std::iota(visible.begin(), visible.end(), first);
    return visible;
  }
  const std::span<const int32_t> selected = machine.index_row(source.selected, row);
  return {selected.begin(), std::find(selected.begin(), selected.end(), -1)};
}

// Those of the rows, and then those up to `index` that are in no row.
std::vector<int32_t> tokens_of(std::span<const int32_t> rows, const PagedState& pool, int index) {
  const int ratio = pool.spec.retention.tokens_per_row;
  std::vector<int32_t> tokens;
  for (int token = 0; token <= index; ++token) {
    const bool is_pooled = token / ratio < (index + 1) / ratio;
    if (!is_pooled || std::ranges::binary_search(rows, token / ratio)) tokens.push_back(token);
  }
  return tokens;
}

float relative_bias(const Attend& op, int head, int distance) {
  const int reach = op.relative_bias.size() / op.heads() / 2;
  const ConstFloats bias = part(op.relative_bias.values(), head, 2 * reach + 1);
  return bias[reach + std::clamp(distance, -reach, reach)];
}

float dynamic_bias(const DynamicBias& bias, int row, int head, int distance, Machine& machine) {
  if (distance > 0 || -distance >= bias.extent()) return 0;
  return dot(part(machine.row(bias.states, row), head, bias.rank()),
             part(bias.profiles.values(), -distance, bias.rank()));
}

// x for the token at `index` of the sequence that `row` is in: from this step, or from history.
ConstFloats earlier(const Value& x, const PagedState& history, int row, int index,
                    Machine& machine) {
  const int chunk_number = machine.step().chunk_of_row[row];
  const Chunk& chunk = machine.step().chunks[chunk_number];
  return index >= chunk.past ? machine.row(x, chunk.first_row + index - chunk.past)
                             : machine.state_row(history, chunk_number, index);
}

// Leaves the values that compressed rows would give back; see graph/kv_compression.h.
void round_to_codes(DType type, Floats values) {
  const int block_size = info(type).block_size;
  if (block_size == 1) return;
  const float lowest_code = type == DType::kQ8_0 ? -128 : -8;
  for (int i = 0; i < std::ssize(values) / block_size; ++i) {
    const Floats block = part(values, i, block_size);
    const auto [minimum, maximum] = std::minmax_element(block.begin(), block.end());
    const float furthest = *maximum > -*minimum ? *maximum : *minimum;
    const float scale = f16_to_float(float_to_f16(furthest / lowest_code));
    const float inverse = scale == 0 ? 0 : 1 / scale;
    for (float& value : block) {
      value = scale * std::clamp(std::nearbyint(value * inverse), lowest_code, -lowest_code - 1);
    }
  }
}

std::vector<float> unit_vector(ConstFloats x) {
  std::vector<float> unit(x.size());
  add_scaled(unit, 1 / std::sqrt(dot(x, x) + 1e-6F), x);
  return unit;
}

// One token for one head.
struct HeadInputs {
  ConstFloats query;
  ConstFloats key;
  ConstFloats value;
};

void delta_rule(const HeadInputs& head, float strength, Floats state, Floats out) {
  const std::vector<float> query = unit_vector(head.query);
  const std::vector<float> key = unit_vector(head.key);
  const auto key_dim = static_cast<int>(key.size());
  for (int i = 0; i < std::ssize(out); ++i) {
    const Floats memory = part(state, i, key_dim);
    add_scaled(memory, (head.value[i] - dot(memory, key)) * strength, key);
    out[i] = dot(memory, query) / std::sqrt(static_cast<float>(key_dim));
  }
}

void selective_scan(const HeadInputs& head, float step, float skip, Floats state, Floats out) {
  for (int i = 0; i < std::ssize(out); ++i) {
    const Floats memory = part(state, i, static_cast<int>(head.key.size()));
    add_scaled(memory, head.value[i] * step, head.key);
    out[i] = dot(memory, head.query) + skip * head.value[i];
  }
}

// `state` is [value_dim, key_dim].
void update_head(const GatedDelta& op, int row, int head, Floats state, Machine& machine) {
  const HeadInputs inputs = {part(machine.row(op.queries, row), op.key_head(head), op.key_dim()),
                             part(machine.row(op.keys, row), op.key_head(head), op.key_dim()),
                             part(machine.row(op.values, row), head, op.value_dim())};
  const Floats out = part(machine.row(op.out, row), head, op.value_dim());
  const ConstFloats decays = machine.row(op.decay, row);
  const float step =
      op.decays_by_channel() ? 0 : softplus(decays[head] + op.decay_bias.values()[head]);
  std::vector<float> factors;
  for (int c = 0; c < op.key_dim(); ++c) {
    factors.push_back(std::exp(op.decays_by_channel()
                                   ? part(decays, op.key_head(head), op.key_dim())[c]
                                   : op.decay_rate.values()[head] * step));
  }
  for (size_t i = 0; i < state.size(); ++i) state[i] *= factors[i % factors.size()];
  if (op.skip) {
    selective_scan(inputs, step, op.skip.values()[head], state, out);
  } else {
    delta_rule(inputs, sigmoid(machine.row(op.strength, row)[head]), state, out);
  }
}

}  // namespace

void run(const Store& op, Machine& machine) {
  const int tokens_per_row = op.rows.spec.retention.tokens_per_row;
  for (int row = 0; row < machine.rows(op.x); ++row) {
    const int index = machine.step().index(row);
    if ((index + 1) % tokens_per_row != 0) continue;
    const Floats place =
        machine.state_row(op.rows, machine.step().chunk_of_row[row], index / tokens_per_row);
    if (place.empty()) continue;
    copy(machine.row(op.x, row), place);
    round_to_codes(op.rows.spec.type, place);
  }
}

void run(const Attend& op, Machine& machine) {
  for (int row = 0; row < machine.rows(op.out); ++row) {
    const int chunk = machine.step().chunk_of_row[row];
    std::vector<ConstFloats> keys;
    std::vector<ConstFloats> values;
    std::vector<int> distances;
    for (const AttentionSource& source : op.sources) {
      for (const int32_t index : attended_rows(op, source, row, machine)) {
        keys.emplace_back(machine.state_row(source.keys, chunk, index));
        values.emplace_back(machine.state_row(source.values, chunk, index));
        distances.push_back(index - machine.step().index(row));
      }
    }
    for (int head = 0; head < op.heads(); ++head) {
      const int kv_head = head / (op.heads() / op.kv_heads());
      const ConstFloats query = part(machine.row(op.queries, row), head, op.head_dim);
      std::vector<float> weights;
      for (const ConstFloats key : keys) {
        weights.push_back(op.scale * dot(query, part(key, kv_head, op.head_dim)));
      }
      for (size_t i = 0; op.relative_bias && i < keys.size(); ++i) {
        weights[i] += relative_bias(op, head, distances[i]);
      }
      for (size_t i = 0; op.dynamic_bias && i < keys.size(); ++i) {
        weights[i] += dynamic_bias(op.dynamic_bias, row, head, distances[i], machine);
      }
      if (op.sinks) weights.push_back(op.sinks.values()[head]);
      if (op.dynamic_bias) weights.push_back(machine.row(op.dynamic_bias.sinks, row)[head]);
      softmax(weights);
      const Floats out = part(machine.row(op.out, row), head, op.value_dim);
      clear(out);
      for (size_t i = 0; i < values.size(); ++i) {
        add_scaled(out, weights[i], part(values[i], kv_head, op.value_stride()));
      }
    }
  }
}

void run(const SelectRows& op, Machine& machine) {
  for (int row = 0; row < machine.rows(op.out); ++row) {
    const std::vector<int32_t> visible = visible_rows(op.keys, row, machine);
    std::vector<float> scores;
    for (const int32_t index : visible) {
      const ConstFloats key = machine.state_row(op.keys, machine.step().chunk_of_row[row], index);
      float& score = scores.emplace_back();
      for (int head = 0; head < op.head_weights.width; ++head) {
        const ConstFloats query = part(machine.row(op.queries, row), head, op.keys.spec.width);
        score += machine.row(op.head_weights, row)[head] * std::max(0.0F, dot(query, key));
      }
    }
    std::vector<int32_t> best = highest(scores, op.top_k);
    for (int32_t& place : best) place = visible[place];
    std::sort(best.begin(), best.end());
    if (op.lists_tokens) best = tokens_of(best, op.keys, machine.step().index(row));
    best.resize(op.out.width, -1);
    std::copy(best.begin(), best.end(), machine.index_row(op.out, row).begin());
  }
}

void run(const CausalConv& op, Machine& machine) {
  const int taps = op.history.spec.retention.window;
  const ConstFloats filter = op.filter.values();
  for (int row = 0; row < machine.rows(op.out); ++row) {
    const Floats out = machine.row(op.out, row);
    clear(out);
    for (int tap = 0; tap < taps; ++tap) {
      const int index = machine.step().index(row) - (taps - 1 - tap);
      if (index < 0) continue;
      const ConstFloats x = earlier(op.x, op.history, row, index, machine);
      for (int i = 0; i < op.x.width; ++i) out[i] += filter[i * taps + tap] * x[i];
      for (int i = 0; op.dynamic_taps && i < op.x.width; ++i) {
        const ConstFloats own = part(machine.row(op.dynamic_taps, row), i / op.head_dim(), taps);
        out[i] += own[taps - 1 - tap] * x[i];
      }
    }
    if (op.bias) add_scaled(out, 1, op.bias.values());
    for (float& value : out) value = activate(op.activation, value);
  }
}

void run(const GatedDelta& op, Machine& machine) {
  std::vector<float> memory(op.state.size);
  const Floats state = memory;
  for (const Chunk& chunk : machine.step().chunks) {
    clear(state);
    if (chunk.slot != kNoSlot) copy(machine.slot(op.state, chunk.slot), state);
    for (int row = chunk.first_row; row < chunk.first_row + chunk.length; ++row) {
      for (int head = 0; head < op.value_heads(); ++head) {
        update_head(op, row, head, part(state, head, op.key_dim() * op.value_dim()), machine);
      }
      const int32_t slot = machine.step().save_slots[row];
      if (slot != kNoSlot) copy(state, machine.slot(op.state, slot));
    }
  }
}

void run(const Compress& op, Machine& machine) {
  for (int row = 0; row < machine.rows(op.out); ++row) {
    const Floats out = machine.row(op.out, row);
    clear(out);
    const int end = machine.step().index(row) + 1;
    if (end % op.ratio != 0) continue;
    const int block_start = end - op.ratio;
    const int start = op.overlaps() ? std::max(0, block_start - op.ratio) : block_start;
    for (int channel = 0; channel < op.out.width; ++channel) {
      std::vector<float> values;
      std::vector<float> weights;
      for (int index = start; index < end; ++index) {
        const int i = op.overlaps() && index >= block_start ? op.out.width + channel : channel;
        const float bias = part(op.position_bias.values(), index % op.ratio, op.scores.width)[i];
        values.push_back(earlier(op.values, op.value_history, row, index, machine)[i]);
        weights.push_back(earlier(op.scores, op.score_history, row, index, machine)[i] + bias);
      }
      softmax(weights);
      out[channel] = dot(weights, values);
    }
  }
}

}  // namespace hf2q::reference
