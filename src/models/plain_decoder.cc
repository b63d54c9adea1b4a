#include "models/plain_decoder.h"

namespace hf2q {

Forward build_plain_decoder(const Settings& settings, const Binder& binder,
                            const AttentionConfig& attention, const MlpMaker& make_mlp) {
  const TransformerConfig config = settings.transformer();
  return Transformer(binder, config, [&](const Binder& layer, int /*index*/) {
    return PreNormBlock{
        Norm(layer, "attn_norm", "input_layernorm", config.width, config.norm),
        Attention(layer, attention),
        Norm(layer, "ffn_norm", "post_attention_layernorm", config.width, config.norm),
        make_mlp(layer.within("mlp.")),
    };
  });
}

Forward build_plain_decoder(const Settings& settings, const Binder& binder,
                            const AttentionConfig& attention) {
  return build_plain_decoder(settings, binder, attention,
                             [&](const Binder& mlp) { return Mlp(mlp, settings.mlp()); });
}

void describe_plain_decoder(Describer& describer) {
  describer.describe_decoder();
  describer.require("hidden_act", "silu");
  describer.copy_integer("feed_forward_length", "intermediate_size");
  if (describer.config().boolean("attention_bias", false)) {
    for (const char* bias : {"attn_q.bias", "attn_k.bias", "attn_v.bias", "attn_output.bias"}) {
      describer.call_for(bias);
    }
  }
  if (describer.config().boolean("mlp_bias", false)) {
    for (const char* bias : {"ffn_gate.bias", "ffn_up.bias", "ffn_down.bias"}) {
      describer.call_for(bias);
    }
  }
}

}  // namespace hf2q
