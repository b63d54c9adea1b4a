// DeepSeek-V4, Flash and Pro: latent attention and a mixture of experts, each inside a
// hyper-connection.
#include "base/error.h"
#include "layers/hyper_connection.h"
#include "models/deepseek4/attention.h"
#include "models/deepseek4/describe.h"
#include "models/family.h"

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

struct Block {
  HyperConnection around_attention;
  Norm attention_norm;
  LatentAttention attention;
  HyperConnection around_experts;
  Norm experts_norm;
  Mlp shared;
  Moe routed;

  Value operator()(Value streams) const {
    streams = around_attention(streams, [&](Value x) { return attention(attention_norm(x)); });
    return around_experts(streams, [&](Value x) {
      x = experts_norm(x);
      const Value common = shared(x);
      return routed(x) + common;
    });
  }
};

class Model {
 public:
  Model(const Settings& settings, const Binder& binder, const ModelOptions& options)
      : trunk_(settings.transformer()),
        hyper_(settings.hyper_connection()),
        ends_(binder, trunk_),
        last_read_(binder, "output_hc", "hc_head", hyper_, HyperConnection::Use::kReadOnly) {
    const LatentConfig latent(settings, options.cache_rounding);
    for (int index = 0; index < trunk_.layers; ++index) {
      const Binder layer = binder.layer(index);
      blocks_.push_back({
          HyperConnection(layer, "hc_attn", "hc_attn", hyper_),
          Norm(layer, "attn_norm", "attn_norm", trunk_.width, trunk_.norm),
          LatentAttention(layer.within("attn."), latent, compress_ratio(settings, index)),
          HyperConnection(layer, "hc_ffn", "hc_ffn", hyper_),
          Norm(layer, "ffn_norm", "ffn_norm", trunk_.width, trunk_.norm),
          shared_expert(settings, layer.within("ffn.shared_experts."), index),
          routed_experts(settings, layer.within("ffn."), index),
      });
    }
  }

  Value operator()(GraphBuilder& graph) const {
    const Value streams = run_blocks(blocks_, repeat(ends_.embed(graph), hyper_.streams));
    return ends_.logits(last_read_.read(streams).x);
  }

 private:
  TransformerConfig trunk_;
  HyperConnectionConfig hyper_;
  TokenEnds ends_;
  HyperConnection last_read_;
  std::vector<Block> blocks_;
};

Forward build(const Settings& settings, const Binder& binder, const ModelOptions& options) {
  return Model(settings, binder, options);
}

}  // namespace
}  // namespace hf2q::deepseek4

std::vector<hf2q::Family> hf2q::deepseek4_families() {
  return {{.architecture = "deepseek4",
           .model_types = {"deepseek_v4"},
           .describe = deepseek4::describe,
           .build = deepseek4::build,
           .has_cache_rounding = true,
           .renames = deepseek4::renames}};
}
