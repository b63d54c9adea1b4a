// LFM2: most layers mix tokens with a short gated convolution, and a few with attention. The MoE
// model routes as DeepSeek-V3 does, with no shared expert.
#include <fmt/format.h>

#include <algorithm>

#include "layers/convolution.h"
#include "models/config/hf_rope.h"
#include "models/deepseek_moe.h"

namespace hf2q {
namespace {

Layer bind_gated_convolution(const Binder& binder, int width, int taps) {
  const Dense input(binder,
                    {"shortconv.in_proj", "in_proj", {3 * width, width}, Role::kAttentionOther});
  const Convolution convolve(binder, "shortconv.conv", "conv",
                             {width, taps, Activation::kIdentity});
  const Dense output(binder,
                     {"shortconv.out_proj", "out_proj", {width, width}, Role::kAttentionOther});
  return [=](Value x) {
    constexpr Gating kMultiply = {Activation::kIdentity};
    const Value all = input(x);
    x = convolve(gated_activate(all.slice(0, width), all.slice(2 * width, width), kMultiply));
    return output(gated_activate(all.slice(width, width), x, kMultiply));
  };
}

Forward build_lfm2(const Settings& settings, const Binder& binder,
                   const ModelOptions& /*options*/) {
  TransformerConfig trunk = settings.transformer();
  trunk.last_norm = "token_embd_norm";
  AttentionConfig attention = {.shape = settings.attention(),
                               .rotary = Rotary(settings.rotary()),
                               .query_key_norm = QueryKeyNorm::kEachHead,
                               .norm = trunk.norm};
  attention.shape.window = settings.window(0);
  const int taps = settings.integer("shortconv.l_cache", {1, 64});

  const auto mixer = [&](const Binder& layer, int index) -> Layer {
    if (settings.kv_heads(index) > 0) return Attention(layer, attention);
    return bind_gated_convolution(layer.within("conv."), trunk.width, taps);
  };
  const auto mlp = [&](const Binder& module, int index) {
    return bind_deepseek_mlp(settings, module, index, {.scoring = Scoring::kSigmoid});
  };
  return build_decoder(trunk, binder, {mixer, mlp});
}

std::vector<int64_t> lfm2_attention_layers(const Describer& describer) {
  const HfConfig& config = describer.config();
  if (config.has("layer_types"))
    return describer.layers_of_kind("layer_types", {"full_attention"}, {"conv"});
  const std::vector<int> listed = config.integers("full_attn_idxs");
  std::vector<int64_t> has_attention(describer.layers());
  for (int layer = 0; layer < describer.layers(); ++layer) {
    has_attention[layer] = !config.has("full_attn_idxs") || std::ranges::count(listed, layer) > 0;
  }
  return has_attention;
}

Renames lfm2_renames(bool /*has_experts*/) {
  return {{".embedding_norm.", ".norm."},
          {".operator_norm.", ".input_layernorm."},
          {".ffn_norm.", ".post_attention_layernorm."},
          {".q_layernorm.", ".q_norm."},
          {".k_layernorm.", ".k_norm."},
          {".self_attn.out_proj.", ".self_attn.o_proj."},
          {".feed_forward.", ".mlp."},
          {".expert_bias.", ".gate.e_score_correction_bias."},
          {".w1.", ".gate_proj."},
          {".w3.", ".up_proj."},
          {".w2.", ".down_proj."}};
}

void describe_lfm2_trunk(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.assume(fmt::format(R"({{"rms_norm_eps": {}}})", config.real("norm_eps", 1e-5)));
  describer.describe_decoder(/*tied_by_default=*/config.boolean("tie_embedding", true));
  describer.describe_attention_layers(lfm2_attention_layers(describer));
  describer.set_integer("shortconv.l_cache", config.integer("conv_L_cache", 3));
  describer.require_false("conv_bias");
  describer.description().end_markers = {"<|im_end|>"};
  const HfRope rope(config, 1e6);
  require_whole_heads(rope, config);
  describe_rope(describer, rope);
  describer.name_sources({}, lfm2_renames(/*has_experts=*/false));
}

// The config gives the hidden size as Llama's first code took it, before its rounding.
int64_t lfm2_hidden_size(const HfConfig& config) {
  int64_t hidden =
      config.integer(config.has("block_ff_dim") ? "block_ff_dim" : "intermediate_size");
  if (!config.boolean("block_auto_adjust_ff_dim", true)) return hidden;
  hidden = 2 * hidden / 3;
  if (!config.has("block_ffn_dim_multiplier")) return hidden;
  const double factor = std::clamp(config.real("block_ffn_dim_multiplier"), 0.0, 1e6);
  const int64_t multiple = std::max(1, config.integer("block_multiple_of", 256));
  return (static_cast<int64_t>(factor * static_cast<double>(hidden)) + multiple - 1) / multiple *
         multiple;
}

void describe_lfm2(Describer& describer) {
  describe_lfm2_trunk(describer);
  describer.assume(R"({"block_ffn_dim_multiplier": 1.0})");
  describer.set_integer("feed_forward_length", lfm2_hidden_size(describer.config()));
}

void describe_lfm2_moe(Describer& describer) {
  const HfConfig& config = describer.config();
  describe_lfm2_trunk(describer);
  describer.copy_integer("feed_forward_length", "intermediate_size");
  describer.copy_integer("leading_dense_block_count", "num_dense_layers");
  describer.copy_integer("expert_count", "num_experts");
  describer.copy_integer("expert_used_count", "num_experts_per_tok");
  describer.copy_integer("expert_feed_forward_length", "moe_intermediate_size");
  describer.set_integer("expert_gating_func", 2);
  describer.set_real("expert_weights_scale", config.real("routed_scaling_factor", 1));
  describer.set_boolean("expert_weights_norm", config.boolean("norm_topk_prob", true));
  if (config.boolean("use_expert_bias", true)) describer.call_for("exp_probs_b.bias");
}

}  // namespace

std::vector<Family> lfm2_families() {
  return with_renames({{"lfm2", {"lfm2"}, describe_lfm2, build_lfm2},
                       {"lfm2moe", {"lfm2_moe"}, describe_lfm2_moe, build_lfm2}},
                      lfm2_renames);
}

}  // namespace hf2q
