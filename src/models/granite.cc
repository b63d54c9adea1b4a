// Granite 3 and 4: Llama with four multipliers. The MoE models may have a shared expert, and in the
// hybrid ones most layers are Mamba-2, and the attention has no positions.
#include <algorithm>

#include "models/config/hf_mamba.h"
#include "models/config/hf_rope.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace {

constexpr std::string_view kHasRopeKey = "rope.scaling.finetuned";
constexpr std::string_view kSharedHiddenKey = "expert_shared_feed_forward_length";

// Each sublayer's result is to be multiplied by the residual scale. Dividing the whole stream by it
// instead takes no ops, and the norms hide the difference once their epsilon follows.
TransformerConfig granite_trunk(const Settings& settings) {
  TransformerConfig trunk = settings.transformer();
  const float residual_scale = settings.positive("residual_scale", 1);
  trunk.embedding_scale = settings.positive("embedding_scale", 1) / residual_scale;
  trunk.norm.epsilon /= residual_scale * residual_scale;
  trunk.logit_scale = 1 / settings.positive("logit_scale", 1);
  return trunk;
}

Forward build_granite(const Settings& settings, const Binder& binder,
                      const ModelOptions& /*options*/) {
  AttentionConfig attention = {.shape = settings.attention()};
  if (settings.boolean(kHasRopeKey, true)) attention.rotary = Rotary(adjacent_rotary(settings));
  if (settings.has("attention.scale")) attention.scale = settings.positive("attention.scale");

  const auto mixer = [&](const Binder& layer, int index) -> Layer {
    if (settings.kv_heads(index) > 0) return Attention(layer, attention);
    return Mamba2(layer.within("mamba."), settings.mamba());
  };
  const auto mlp = [&](const Binder& module, int /*index*/) -> Layer {
    if (settings.integer("expert_count", kCountOrZero, 0) == 0) return Mlp(module, settings.mlp());
    const int shared_hidden = settings.integer(kSharedHiddenKey, {0, kSize.maximum}, 0);
    return with_shared_expert(Moe(module, settings.moe()), module,
                              {attention.shape.width, shared_hidden});
  };
  return build_decoder(granite_trunk(settings), binder, {mixer, mlp});
}

void describe_granite(Describer& describer) {
  const HfConfig& config = describer.config();
  describe_plain_decoder(describer);
  const HfRope rope(config, 10000);
  require_whole_heads(rope, config);
  describe_rope(describer, rope);
  describer.set_real("attention.scale", config.real("attention_multiplier", 1));
  describer.set_real("embedding_scale", config.real("embedding_multiplier", 1));
  describer.set_real("residual_scale", config.real("residual_multiplier", 1));
  describer.set_real("logit_scale", config.real("logits_scaling", 1));
}

Renames granite_renames(bool has_experts) {
  return {{".block_sparse_moe.", ".mlp."},
          {".mlp.input_linear.weight.", ".mlp.experts.gate_up_proj."},
          {".mlp.output_linear.weight.", ".mlp.experts.down_proj."},
          {".router.layer.", ".router."},
          {".router.", ".gate."},
          {".shared_mlp.", has_experts ? ".mlp.shared_experts." : ".mlp."},
          {".input_linear.", ".gate_up_proj."},
          {".output_linear.", ".down_proj."}};
}

void describe_granite_moe(Describer& describer) {
  const HfConfig& config = describer.config();
  describe_granite(describer);
  const bool has_experts = config.integer("num_local_experts") > 0;
  const int shared_hidden = config.integer("shared_intermediate_size", 0);
  if (has_experts) {
    describer.copy_integer("expert_count", "num_local_experts");
    describer.copy_integer("expert_used_count", "num_experts_per_tok");
    if (shared_hidden > 0) describer.set_integer(kSharedHiddenKey, shared_hidden);
  } else {
    describer.set_integer("feed_forward_length", shared_hidden);
  }
  describer.name_sources({}, granite_renames(has_experts));
}

// Some models of this type have no Mamba layers, and their GGUFs are those of Granite 3.
void describe_granite_hybrid(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.assume(R"({"shared_intermediate_size": 1024})");
  const std::vector<int64_t> has_attention = describer.layers_of_kind(
      "layer_types", {"attention", "full_attention"}, {"mamba", "linear_attention"});
  if (std::ranges::count(has_attention, 1) == 0)
    config.refuse("layer_types", "some must be attention");
  const bool is_hybrid = std::ranges::count(has_attention, 0) > 0;
  if (!is_hybrid)
    describer.choose_architecture(config.integer("num_local_experts") > 0 ? "granitemoe"
                                                                          : "granite");
  describe_granite_moe(describer);
  describer.set_boolean(kHasRopeKey, config.string("position_embedding_type", "") == "rope");
  if (!is_hybrid) return;

  describer.describe_attention_layers(has_attention);
  describer.require_false("mamba_proj_bias");
  if (config.integer("mamba_n_groups", 1) != 1) {
    config.refuse("mamba_n_groups", "a GGUF would normalize each group, which Granite does not");
  }
  describe_mamba(describer,
                 {.inner = int64_t{config.integer("mamba_expand")} * config.integer("hidden_size"),
                  .heads = config.integer("mamba_n_heads"),
                  .groups = 1,
                  .state_size = config.integer("mamba_d_state"),
                  .taps = config.integer("mamba_d_conv"),
                  .has_convolution_bias = config.boolean("mamba_conv_bias", true)});
}

}  // namespace

std::vector<Family> granite_families() {
  return with_renames(
      {{"granite", {"granite"}, describe_granite, build_granite},
       {"granitemoe", {"granitemoe", "granitemoeshared"}, describe_granite_moe, build_granite},
       {"granitehybrid", {"granitemoehybrid"}, describe_granite_hybrid, build_granite}},
      granite_renames);
}

}  // namespace hf2q
