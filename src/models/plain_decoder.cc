#include "models/plain_decoder.h"

namespace hf2q {

PreNormBlock bind_plain_block(const TransformerConfig& trunk, const Binder& layer, int index,
                              const DecoderLayers& layers) {
  return {
      Norm(layer, "attn_norm", "input_layernorm", trunk.width, trunk.norm),
      layers.attention(layer, index),
      Norm(layer, layers.mlp_norm, "post_attention_layernorm", trunk.width, trunk.norm),
      layers.mlp(layer.within("mlp."), index),
  };
}

Forward build_decoder(const TransformerConfig& trunk, const Binder& binder,
                      const DecoderLayers& layers) {
  return Transformer(binder, trunk, [&](const Binder& layer, int index) {
    return bind_plain_block(trunk, layer, index, layers);
  });
}

Forward build_plain_decoder(const Settings& settings, const Binder& binder,
                            const AttentionConfig& attention, const MlpMaker& make_mlp) {
  return build_decoder(
      settings.transformer(), binder,
      {.attention = [&](const Binder& layer, int /*index*/) { return Attention(layer, attention); },
       .mlp = [&](const Binder& mlp, int /*index*/) { return make_mlp(mlp); }});
}

Forward build_plain_decoder(const Settings& settings, const Binder& binder,
                            const AttentionConfig& attention) {
  return build_plain_decoder(settings, binder, attention,
                             [&](const Binder& mlp) { return Mlp(mlp, settings.mlp()); });
}

void ignore_mtp_block(const TransformerConfig& trunk, const Binder& binder,
                      const DecoderLayers& layers) {
  StateLayout unused;
  const Binder head = binder.ignoring(unused).layer(trunk.layers);
  bind_plain_block(trunk, head, trunk.layers, layers);
  for (const std::string norm : {"enorm", "hnorm", "shared_head_norm"})
    head.ignore({"nextn." + norm + ".weight"});
  for (const std::string matrix : {"eh_proj", "embed_tokens", "shared_head_head"}) {
    head.ignore({.gguf = "nextn." + matrix + ".weight", .role = Role::kOther});
  }
}

RotaryConfig adjacent_rotary(const Settings& settings) {
  RotaryConfig rotary = settings.rotary();
  rotary.pairing = Pairing::kAdjacent;
  return rotary;
}

void describe_plain_decoder(Describer& describer, bool tied_by_default) {
  describer.describe_decoder(tied_by_default);
  describer.require("hidden_act", "silu");
  describer.copy_integer("feed_forward_length", "intermediate_size");
  describe_attention_biases(describer);
  if (describer.config().boolean("mlp_bias", false)) {
    for (const char* bias : {"ffn_gate.bias", "ffn_up.bias", "ffn_down.bias"}) {
      describer.call_for(bias);
    }
  }
}

void describe_attention_biases(Describer& describer) {
  if (!describer.config().boolean("attention_bias", false)) return;
  for (const char* bias : {"attn_q.bias", "attn_k.bias", "attn_v.bias", "attn_output.bias"}) {
    describer.call_for(bias);
  }
}

void require_experts_in_every_layer(const HfConfig& config) {
  constexpr std::string_view kAllSparse = "every layer must have experts";
  if (config.integer("decoder_sparse_step", 1) != 1)
    config.refuse("decoder_sparse_step", kAllSparse);
  if (!config.integers("mlp_only_layers").empty()) config.refuse("mlp_only_layers", kAllSparse);
}

}  // namespace hf2q
