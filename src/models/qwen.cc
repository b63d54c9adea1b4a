// Qwen2.5, which gives queries, keys and values a bias; Qwen3, which normalizes each head's queries
// and keys in its place; and Qwen3-MoE.
#include "models/config/hf_rope.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace {

Forward build_qwen2(const Settings& settings, const Binder& binder,
                    const ModelOptions& /*options*/) {
  return build_plain_decoder(settings, binder,
                             {.shape = settings.attention(),
                              .rotary = Rotary(settings.rotary()),
                              .bias = Bias::kRequired});
}

AttentionConfig qwen3_attention(const Settings& settings) {
  return {.shape = settings.attention(),
          .rotary = Rotary(settings.rotary()),
          .query_key_norm = QueryKeyNorm::kEachHead,
          .norm = settings.transformer().norm};
}

Forward build_qwen3(const Settings& settings, const Binder& binder,
                    const ModelOptions& /*options*/) {
  return build_plain_decoder(settings, binder, qwen3_attention(settings));
}

Forward build_moe(const Settings& settings, const Binder& binder, const ModelOptions& /*options*/) {
  return build_plain_decoder(settings, binder, qwen3_attention(settings),
                             [&](const Binder& mlp) { return Mixture(mlp, settings.mixture()); });
}

void describe(Describer& describer) {
  const HfConfig& config = describer.config();
  describe_plain_decoder(describer);
  describe_rope(describer, HfRope(config, 10000));
  describer.description().end_markers = {"<|im_end|>", "<|endoftext|>"};
  if (config.boolean("use_sliding_window", false)) {
    config.refuse("use_sliding_window", "a Qwen GGUF cannot have sliding layers");
  }
}

void describe_moe(Describer& describer) {
  const HfConfig& config = describer.config();
  describe(describer);
  describer.copy_integer("expert_count",
                         config.has("num_local_experts") ? "num_local_experts" : "num_experts");
  describer.copy_integer("expert_used_count", "num_experts_per_tok");
  describer.copy_integer("expert_feed_forward_length", "moe_intermediate_size");
  describer.set_boolean("expert_weights_norm", config.boolean("norm_topk_prob", false));
  constexpr std::string_view kAllSparse = "every layer must have experts";
  if (config.integer("decoder_sparse_step", 1) != 1)
    config.refuse("decoder_sparse_step", kAllSparse);
  if (!config.integers("mlp_only_layers").empty()) config.refuse("mlp_only_layers", kAllSparse);
}

}  // namespace

Family qwen2_family() { return {"qwen2", {"qwen2"}, describe, build_qwen2}; }
Family qwen3_family() { return {"qwen3", {"qwen3"}, describe, build_qwen3}; }
Family qwen3_moe_family() { return {"qwen3moe", {"qwen3_moe"}, describe_moe, build_moe}; }

}  // namespace hf2q
