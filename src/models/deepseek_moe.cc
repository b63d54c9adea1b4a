#include "models/deepseek_moe.h"

#include <fmt/format.h>

#include <algorithm>

namespace hf2q {
namespace {

constexpr const char* kBalancingBias = "exp_probs_b.bias";

int leading_dense_layers(const Describer& describer) {
  const HfConfig& config = describer.config();
  const std::vector<int64_t> dense =
      describer.layers_of_kind("mlp_layer_types", {"dense"}, {"sparse"});
  if (dense.empty()) return config.integer("first_k_dense_replace");
  if (!std::ranges::is_sorted(dense, std::greater()))
    config.refuse("mlp_layer_types", "the dense layers must come first");
  return static_cast<int>(std::ranges::count(dense, 1));
}

}  // namespace

MoeConfig bind_balanced_routing(const Settings& settings, const Binder& mlp, const Route& usual) {
  MoeConfig config = settings.moe(usual);
  const Declaration bias = {kBalancingBias, "gate.e_score_correction_bias", {config.count}};
  if (mlp.has(bias)) config.routing.bias = mlp.vector(bias);
  return config;
}

Layer bind_deepseek_mlp(const Settings& settings, const Binder& mlp, int layer,
                        const Route& usual) {
  if (settings.integer("expert_count", kCountOrZero, 0) == 0 ||
      layer < settings.integer("leading_dense_block_count", kCountOrZero, 0)) {
    MlpConfig dense = settings.mlp();
    dense.gating = settings.mlp_gating(layer);
    return Mlp(mlp, dense);
  }
  MoeConfig config = bind_balanced_routing(settings, mlp, usual);
  config.expert.gating = settings.expert_gating(layer);
  MlpConfig shared = config.expert;
  shared.gating = settings.mlp_gating(layer);
  shared.hidden *= settings.integer("expert_shared_count", {0, 64}, 0);
  return with_shared_expert(Moe(mlp, config), mlp, shared);
}

Forward build_deepseek_decoder(const Settings& settings, const Binder& binder,
                               DecoderLayers layers) {
  layers.mlp = [&](const Binder& mlp, int index) {
    // Early files name no scoring. DeepSeek-V2, which has no bias, takes a softmax.
    const Scoring scoring = mlp.has({kBalancingBias}) ? Scoring::kSigmoid : Scoring::kSoftmax;
    return bind_deepseek_mlp(settings, mlp, index, {.scoring = scoring, .normalize = false});
  };
  TransformerConfig trunk = settings.transformer();
  trunk.layers -= settings.mtp_layers();
  if (settings.mtp_layers() > 0) ignore_mtp_block(trunk, binder, layers);
  return build_decoder(trunk, binder, layers);
}

void describe_balanced_routing(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.copy_integer("expert_count", "n_routed_experts");
  describer.copy_integer("expert_used_count", "num_experts_per_tok");
  describer.copy_integer("expert_feed_forward_length", "moe_intermediate_size");
  describer.copy_integer("expert_group_count", "n_group");
  describer.copy_integer("expert_group_used_count", "topk_group");
  describer.copy_real("expert_weights_scale", "routed_scaling_factor");
  describer.set_boolean("expert_weights_norm", config.boolean("norm_topk_prob", true));
  describer.require("scoring_func", "sigmoid");
  describer.require("topk_method", "noaux_tc");
  describer.set_integer("expert_gating_func", 2);
  describer.call_for(kBalancingBias);
}

void describe_deepseek_mlp(Describer& describer) {
  describe_balanced_routing(describer);
  if (describer.config().integer("moe_layer_freq", 1) != 1) {
    describer.config().refuse("moe_layer_freq", "every later layer must have experts");
  }
  describer.set_integer("leading_dense_block_count", leading_dense_layers(describer));
  describer.copy_integer("expert_shared_count", "n_shared_experts");
  describer.name_sources({fmt::format("layers.{}.", describer.layers())});
}

void describe_swiglu_limit(Describer& describer) {
  const std::vector<double> limits(describer.layers(), describer.config().real("swiglu_limit"));
  describer.set_reals("swiglu_clamp_exp", limits);
  describer.set_reals("swiglu_clamp_shexp", limits);
}

void describe_hyper_connections(Describer& describer) {
  describer.copy_integer("hyper_connection.count", "hc_mult");
  describer.copy_integer("hyper_connection.sinkhorn_iterations", "hc_sinkhorn_iters");
  describer.copy_real("hyper_connection.epsilon", "hc_eps");
}

}  // namespace hf2q
