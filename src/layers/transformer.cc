#include "layers/transformer.h"

namespace hf2q {

TokenEnds::TokenEnds(const Binder& binder, const TransformerConfig& config)
    : config_(config),
      embedding_(binder.matrix({.gguf = "token_embd.weight",
                                .hf = "embed_tokens.weight",
                                .shape = {config.vocabulary, config.width},
                                .role = Role::kEmbedding})) {
  if (!config.last_norm.empty())
    norm_ = Norm(binder, config.last_norm, "norm", config.width, config.norm);
  const Declaration head = {.gguf = "output.weight",
                            .hf = "lm_head.weight",
                            .shape = {config.vocabulary, config.width},
                            .role = Role::kOutput};
  if (config.has_head) {
    head_ = binder.has(head) ? binder.matrix(head) : embedding_;
    head_ = head_.slice(0, config.vocabulary - config.padding_rows);
  } else {
    binder.ignore(head);
  }
}

Value TokenEnds::embed(GraphBuilder& graph) const {
  Value x = graph.embed(embedding_, config_.embedding_scale);
  if (config_.normalizes_embedding) {
    x = rms_norm({.x = x, .width = x.width, .epsilon = config_.norm.epsilon});
  }
  return config_.takes_images ? replace_supplied(x) : x;
}

Value TokenEnds::logits(Value x) const {
  if (config_.averages) return average_rows(norm_(x));
  Taps& taps = x.builder->taps();
  taps = {std::move(taps.states), embedding_, config_.embedding_scale, norm_, head_};
  x = norm_(gather_outputs(x));
  return head_ ? project(x) : x;
}

Value TokenEnds::project(Value state) const {
  if (config_.logit_scale != 1) state = state * config_.logit_scale;
  const Value logits = linear({.x = state, .weight = head_});
  return config_.logit_cap > 0 ? soft_cap(logits, config_.logit_cap) : logits;
}

PreNormBlock sandwich_block(const Binder& layer, const TransformerConfig& config, Layer attention,
                            Layer mlp, const NormStyle& post_norm) {
  const auto norm = [&](const char* gguf, const char* hf, const NormStyle& style) {
    return Norm(layer, gguf, hf, config.width, style);
  };
  return {
      norm("attn_norm", "input_layernorm", config.norm),
      followed_by(std::move(attention),
                  norm("post_attention_norm", "post_attention_layernorm", post_norm)),
      norm("ffn_norm", "pre_feedforward_layernorm", config.norm),
      followed_by(std::move(mlp), norm("post_ffw_norm", "post_feedforward_layernorm", post_norm)),
  };
}

Transformer::Transformer(const Binder& binder, const TransformerConfig& config,
                         const BlockMaker& make_block)
    : ends_(binder, config) {
  for (int layer = 0; layer < config.layers; ++layer) {
    blocks_.push_back(make_block(binder.layer(layer), layer));
    if (layer >= config.deepstack_layers) continue;
    blocks_.back().mlp = [mlp = blocks_.back().mlp, layer](Value x) {
      const Value result = mlp(x);
      return result + x.builder->supplied((layer + 1) * x.width, x.width);
    };
  }
}

}  // namespace hf2q
