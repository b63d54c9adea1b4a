#include "models/deepseek4/block.h"

#include "base/error.h"

namespace hf2q::deepseek4 {
namespace {

// The first layers look their experts up by token id. The others choose by score, with a bias.
Moe routed_experts(const Settings& settings, const Binder& binder, int layer) {
  MoeConfig config = settings.moe();
  if (!settings.has("swiglu_clamp_exp")) settings.refuse("swiglu_clamp_exp", "is missing");
  config.expert.gating = settings.expert_gating(layer);
  if (layer < settings.integer("hash_layer_count", kCountOrZero)) {
    config.routing.table = binder.matrix({.gguf = "ffn_gate_tid2eid.weight",
                                          .hf = "gate.tid2eid",
                                          .shape = {settings.vocabulary(), config.routing.top_k},
                                          .role = Role::kTable});
  } else {
    config.routing.bias = binder.vector({"exp_probs_b.bias", "gate.bias", {config.count}});
  }
  return {binder, config};
}

Mlp shared_expert(const Settings& settings, const Binder& binder, int layer) {
  MlpConfig config = settings.moe().expert;
  config.hidden *= settings.integer("expert_shared_count", {1, 64});
  config.gating = settings.mlp_gating(layer);
  return {binder, config, MlpUse::kSharedExpert};
}

int compress_ratio(const Settings& settings, int layer) {
  constexpr std::string_view kKey = "attention.compress_ratios";
  const int ratio = settings.integer_of_layer(kKey, kCountOrZero, layer);
  if (ratio != 0 && ratio != 4 && ratio != 128) {
    settings.refuse(kKey, fmt::format("is {} for layer {}, but must be 0, 4 or 128", ratio, layer));
  }
  return ratio;
}

}  // namespace

Block make_block(const Settings& settings, const Binder& binder, int index,
                 const LatentConfig& latent) {
  const TransformerConfig trunk = settings.transformer();
  const HyperConnectionConfig hyper = settings.hyper_connection();
  const Binder layer = binder.layer(index);
  return {
      HyperConnection(layer, "hc_attn", "hc_attn", hyper),
      Norm(layer, "attn_norm", "attn_norm", trunk.width, trunk.norm),
      LatentAttention(layer.within("attn."), latent, compress_ratio(settings, index)),
      HyperConnection(layer, "hc_ffn", "hc_ffn", hyper),
      Norm(layer, "ffn_norm", "ffn_norm", trunk.width, trunk.norm),
      shared_expert(settings, layer.within("ffn.shared_experts."), index),
      routed_experts(settings, layer.within("ffn."), index),
  };
}

}  // namespace hf2q::deepseek4
