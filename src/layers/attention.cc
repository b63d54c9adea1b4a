#include "layers/attention.h"

#include <cmath>

namespace hf2q {

Transform match_pairing(const AttentionConfig& config, int heads) {
  Transform transform;
  if (!config.rotary || config.rotary->pairing() == Pairing::kHalves) return transform;
  const int head_dim = config.shape.head_dim;
  for (int row = 0; row < heads * head_dim; ++row) {
    const int channel = row % head_dim;
    transform.row_order.push_back(row - channel + channel % 2 * (head_dim / 2) + channel / 2);
  }
  return transform;
}

KvCache::KvCache(const Binder& binder, const AttentionShape& shape)
    : keys_(binder.rows({.width = shape.kv_width(), .retention = {.window = shape.window}})),
      values_(binder.rows(keys_.spec)),
      shape_(shape) {}

void KvCache::append(Value keys, Value values) const {
  store(keys, keys_);
  store(values, values_);
}

Value KvCache::attend(Attend op, Value selected) const {
  op.head_dim = shape_.head_dim;
  op.sources = {{keys_, values_, selected}};
  op.bidirectional = shape_.bidirectional;
  if (shape_.two_sided && shape_.window != kUnbounded) op.max_lookahead = shape_.window - 1;
  return hf2q::attend(op);
}

Attention::Projector Attention::bind_fused(const Binder& binder, const AttentionConfig& config) {
  const int queries = config.shape.query_width();
  const int keys = config.shape.kv_width();
  const Dense project(binder,
                      {.gguf = "attn_qkv",
                       .hf = "self_attn.qkv_proj",
                       .shape = {queries + 2 * keys, config.shape.width},
                       .role = Role::kQueryKeyValue},
                      config.bias);
  return [=](Value x, bool /*only_for_cache*/) -> Projected {
    const Value all = project(x);
    return {all.slice(0, queries), all.slice(queries, keys), all.slice(queries + keys, keys)};
  };
}

Attention::Projector Attention::bind_separate(const Binder& binder, const AttentionConfig& config) {
  const AttentionShape& shape = config.shape;
  const auto dense = [&](const char* gguf, const char* hf, int rows, Role role, Transform order) {
    return Dense(binder.within("self_attn."),
                 {gguf, hf, {rows, shape.width}, role, std::move(order)}, config.bias);
  };
  const bool holds_gate = config.gate == OutputGate::kBesideQueries;
  const Dense query = dense("attn_q", "q_proj", (holds_gate ? 2 : 1) * shape.query_width(),
                            Role::kQuery, match_pairing(config, shape.heads));
  const Dense key = dense("attn_k", "k_proj", shape.kv_width(), Role::kKey,
                          match_pairing(config, shape.kv_heads));
  const Dense value = dense("attn_v", "v_proj", shape.kv_width(), Role::kValue, {});
  std::optional<Dense> gate;
  if (config.gate == OutputGate::kOwnMatrix) {
    gate = dense("attn_gate", "gate_proj", shape.query_width(), Role::kAttentionOther, {});
  }
  return [=, head_dim = shape.head_dim](Value x, bool only_for_cache) {
    if (only_for_cache) return Projected{.keys = key(x), .values = value(x)};
    Projected all = {query(x), key(x), value(x), gate ? (*gate)(x) : Value()};
    if (!holds_gate) return all;
    // Each head's queries are followed by its gate.
    all.gate =
        pick({.x = all.queries, .period = 2 * head_dim, .offset = head_dim, .width = head_dim});
    all.queries = pick({.x = all.queries, .period = 2 * head_dim, .width = head_dim});
    return all;
  };
}

Attention::Attention(const Binder& binder, const AttentionConfig& config)
    : config_(config),
      project_(config.fused ? bind_fused(binder, config) : bind_separate(binder, config)),
      output_(binder,
              {.gguf = "attn_output",
               .hf = "self_attn.o_proj",
               .shape = {config.shape.width, config.shape.query_width()},
               .role = Role::kAttentionOutput},
              Bias::kOptional),
      cache_(binder, config.shape) {
  const AttentionShape& shape = config.shape;
  if (config.has_sinks)
    sinks_ = binder.vector({"attn_sinks.weight", "self_attn.sinks", {shape.heads}});
  if (config.query_key_norm == QueryKeyNorm::kNone) return;
  const bool each_head = config.query_key_norm == QueryKeyNorm::kEachHead;
  query_norm_ = Norm(binder, "attn_q_norm", "self_attn.q_norm",
                     each_head ? shape.head_dim : shape.query_width(), config.norm);
  key_norm_ = Norm(binder, "attn_k_norm", "self_attn.k_norm",
                   each_head ? shape.head_dim : shape.kv_width(), config.norm);
}

Value Attention::turn(Value heads, Temperature temperature) const {
  if (!config_.rotary) return heads;
  return config_.rotary->with_temperature(temperature)(heads, config_.shape.head_dim);
}

void Attention::remember(Value x) const {
  const Projected projected = project_(x, /*only_for_cache=*/true);
  cache_.append(turn(key_norm_(projected.keys)), projected.values);
}

Value Attention::operator()(Value x) const {
  const int head_dim = config_.shape.head_dim;
  const auto [queries, keys, values, gate] = project_(x, /*only_for_cache=*/false);
  cache_.append(turn(key_norm_(keys)), values);
  const Value selected = config_.indexer ? config_.indexer(x) : Value();
  const Value heads =
      cache_.attend({.queries = turn(query_norm_(queries), config_.temperature),
                     .scale = config_.scale.value_or(1 / std::sqrt(static_cast<float>(head_dim))),
                     .sinks = sinks_},
                    selected);
  return output_(gate ? gated_activate(gate, heads, {Activation::kSigmoid}) : heads);
}

}  // namespace hf2q
