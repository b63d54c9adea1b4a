#include "layers/transformer.h"

namespace hf2q {

TokenEnds::TokenEnds(const Binder& binder, const TransformerConfig& config)
    : emits_states_(config.emits_states),
      embedding_(binder.matrix({.gguf = "token_embd.weight",
                                .hf = "embed_tokens.weight",
                                .shape = {config.vocabulary, config.width},
                                .role = Role::kEmbedding})),
      norm_(binder, "output_norm", "norm", config.width, config.norm),
      takes_images_(config.takes_images) {
  const Declaration head = {.gguf = "output.weight",
                            .hf = "lm_head.weight",
                            .shape = {config.vocabulary, config.width},
                            .role = Role::kOutput};
  if (config.has_head) {
    head_ = binder.has(head) ? binder.matrix(head) : embedding_;
  } else {
    binder.ignore(head);
  }
}

Value TokenEnds::embed(GraphBuilder& graph, float scale) const {
  const Value x = graph.embed(embedding_, scale);
  return takes_images_ ? replace_supplied(x) : x;
}

Value TokenEnds::logits(Value x) const {
  if (emits_states_) emit(norm_(x));
  x = norm_(gather_outputs(x));
  return head_ ? project(x) : x;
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
