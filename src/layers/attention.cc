#include "layers/attention.h"

#include <cmath>

namespace hf2q {
namespace {

// Checkpoints pair each channel with the one half a head away. A GGUF that pairs neighbours has the
// rows of its queries and keys interleaved to match.
Transform match_pairing(const AttentionConfig& config, int heads) {
  Transform transform;
  if (config.rotary.pairing() == Pairing::kHalves) return transform;
  const int head_dim = config.shape.head_dim;
  for (int row = 0; row < heads * head_dim; ++row) {
    const int channel = row % head_dim;
    transform.row_order.push_back(row - channel + channel % 2 * (head_dim / 2) + channel / 2);
  }
  return transform;
}

}  // namespace

KvCache::KvCache(const Binder& binder, const AttentionShape& shape)
    : keys_(binder.rows({.width = shape.kv_width(), .retention = {.window = shape.window}})),
      values_(binder.rows(keys_.spec)),
      head_dim_(shape.head_dim),
      bidirectional_(shape.bidirectional) {}

void KvCache::append(Value keys, Value values) const {
  store(keys, keys_);
  store(values, values_);
}

Value KvCache::attend(Value queries, float scale) const {
  return hf2q::attend({.queries = queries,
                       .head_dim = head_dim_,
                       .scale = scale,
                       .sources = {{keys_, values_}},
                       .bidirectional = bidirectional_});
}

Attention::Attention(const Binder& binder, const AttentionConfig& config)
    : config_(config),
      query_(binder,
             {.gguf = "attn_q",
              .hf = "self_attn.q_proj",
              .shape = {(config.gated ? 2 : 1) * config.shape.query_width(), config.shape.width},
              .role = Role::kQuery,
              .transform = match_pairing(config, config.shape.heads)},
             config.bias),
      key_(binder,
           {.gguf = "attn_k",
            .hf = "self_attn.k_proj",
            .shape = {config.shape.kv_width(), config.shape.width},
            .role = Role::kKey,
            .transform = match_pairing(config, config.shape.kv_heads)},
           config.bias),
      value_(binder,
             {.gguf = "attn_v",
              .hf = "self_attn.v_proj",
              .shape = {config.shape.kv_width(), config.shape.width},
              .role = Role::kValue},
             config.bias),
      output_(binder,
              {.gguf = "attn_output",
               .hf = "self_attn.o_proj",
               .shape = {config.shape.width, config.shape.query_width()},
               .role = Role::kAttentionOutput},
              Bias::kOptional),
      cache_(binder, config.shape) {
  if (config.query_key_norm == QueryKeyNorm::kNone) return;
  const AttentionShape& shape = config.shape;
  const bool each_head = config.query_key_norm == QueryKeyNorm::kEachHead;
  query_norm_ = Norm(binder, "attn_q_norm", "self_attn.q_norm",
                     each_head ? shape.head_dim : shape.query_width(), config.norm);
  key_norm_ = Norm(binder, "attn_k_norm", "self_attn.k_norm",
                   each_head ? shape.head_dim : shape.kv_width(), config.norm);
}

Value Attention::operator()(Value x) const {
  const int head_dim = config_.shape.head_dim;
  const Value projected = query_(x);
  const auto half_of_each_head = [&](int offset) {
    return pick({.x = projected, .period = 2 * head_dim, .offset = offset, .width = head_dim});
  };

  const Value keys = config_.rotary(key_norm_(key_(x)), head_dim);
  cache_.append(keys, value_(x));
  const Value queries = query_norm_(config_.gated ? half_of_each_head(0) : projected);
  const float scale = config_.scale.value_or(1 / std::sqrt(static_cast<float>(head_dim)));
  Value heads = cache_.attend(config_.rotary(queries, head_dim), scale);
  if (config_.gated) {
    heads = gated_activate(half_of_each_head(head_dim), heads, {Activation::kSigmoid});
  }
  return output_(heads);
}

}  // namespace hf2q
