#include "models/inkling2/describe.h"

#include <algorithm>

#include "base/error.h"

namespace hf2q::inkling2 {
namespace {

constexpr int kUsualPeriod = 6;  // of global layers

std::vector<int64_t> sliding_layers(const Describer& describer) {
  const HfConfig& config = describer.config();
  std::vector<int64_t> slides =
      describer.layers_of_kind("layer_types", {"hybrid_sliding"}, {"hybrid"});
  const std::vector<int> listed = config.integers("local_layer_ids");
  for (auto layer = static_cast<int>(slides.size()); layer < describer.layers(); ++layer) {
    slides.push_back(config.has("local_layer_ids") ? std::ranges::count(listed, layer) > 0
                                                   : (layer + 1) % kUsualPeriod != 0);
  }
  return slides;
}

// Published configs spell some keys otherwise than transformers saves them.
std::string_view spelling(const HfConfig& config, std::string_view other, std::string_view usual) {
  return config.has(other) ? other : usual;
}

void describe_attention(Describer& describer) {
  const HfConfig& config = describer.config();
  const std::vector<int64_t> slides = sliding_layers(describer);
  const auto copy_by_kind = [&](const char* key, const std::string& hf_key) {
    std::vector<int64_t> counts;
    counts.reserve(slides.size());
    for (const int64_t each : slides)
      counts.push_back(config.integer(each ? "swa_" + hf_key : hf_key));
    describer.set_integers(key, std::move(counts));
  };
  copy_by_kind("attention.head_count", "num_attention_heads");
  copy_by_kind("attention.head_count_kv", "num_key_value_heads");
  describer.copy_integer("attention.key_length_swa", "swa_head_dim");
  describer.copy_integer("attention.value_length_swa", "swa_head_dim");
  describer.copy_integer("attention.sliding_window",
                         spelling(config, "sliding_window", "sliding_window_size"));
  describer.set_integers("attention.sliding_window_pattern", slides, ValueType::kBool);
  describer.set_integer("rope.dimension_count", 0);
  describer.copy_integer("attention.relative_length", "d_rel");
  describer.copy_integer("attention.relative_extent", "rel_extent");
  describer.copy_real("attention.qk_clip", "qk_l2_clip_threshold");
  describer.copy_real("attention.relative_clip", "rel_l2_clip_threshold");
  describer.copy_integer("attention.log_scale_floor", "log_scaling_n_floor");
  describer.copy_real("attention.log_scale_alpha", "log_scaling_alpha");
}

void describe_experts(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.require("scoring_func", "sigmoid");
  if (config.integer("n_shared_experts", 0) != 0) config.refuse("n_shared_experts", "it must be 0");
  describer.copy_integer("expert_count", spelling(config, "num_local_experts", "n_routed_experts"));
  describer.copy_integer("expert_used_count", "num_experts_per_tok");
  describer.copy_integer("expert_feed_forward_length",
                         spelling(config, "intermediate_size", "moe_intermediate_size"));
  describer.copy_real("expert_weights_scale",
                      spelling(config, "routed_scaling_factor", "route_scale"));
  describer.copy_real("activation.situ_beta", "mlp_gate_softcap");
  describer.copy_real("activation.situ_linear_beta", "mlp_up_softcap");
  describer.call_for("exp_probs_b.bias");
}

void describe_trunk(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.assume(R"({"vocab_size": 201024, "unpadded_vocab_size": 200058, "head_dim": 128,
      "swa_head_dim": 128, "num_key_value_heads": 8, "swa_num_key_value_heads": 8,
      "sliding_window_size": 1024, "d_rel": 16, "rel_extent": 1024, "log_scaling_alpha": 0.1,
      "max_position_embeddings": 1048576, "rms_norm_eps": 1e-6, "conv_kernel_size": 4,
      "num_experts_per_tok": 8, "route_scale": 8.0, "qk_l2_clip_threshold": 22.627416997969522,
      "rel_l2_clip_threshold": 8.0, "n_layers_per_attn_res_block": 6, "mlp_gate_softcap": 4.0,
      "mlp_up_softcap": 25.0, "final_logit_softcapping": 30.0})");
  describer.describe_decoder();
  describer.description().optional_weights.emplace(kOutputWeight);
  describer.copy_integer("context_length",
                         spelling(config, "model_max_length", "max_position_embeddings"));
  describer.copy_integer("vocab_size_unpadded", "unpadded_vocab_size");
  describer.copy_integer("shortconv.l_cache",
                         spelling(config, "sconv_kernel_size", "conv_kernel_size"));
  describer.copy_integer("attn_res.block_size", "n_layers_per_attn_res_block");
  describer.copy_real("final_logit_softcapping", "final_logit_softcapping");
  describe_attention(describer);
  describe_experts(describer);

  for (const char* key : {"q_bias", "o_bias"}) describer.require_false(key);
  for (const char* key : {"use_value_norm_no_gamma", "attn_res_normalize_values"}) {
    if (!config.boolean(key, true)) config.refuse(key, "it must be true");
  }
  describer.description().end_markers = {"<|content_model_end_sampling|>"};
  describer.name_sources({"visual.", "vision_tower.", "mtp.", "llm.mtp."}, renames(true));
}

}  // namespace

Renames renames(bool /*has_experts*/) {
  Renames all = {{".llm.", "."},
                 {".embed.", ".embed_tokens."},
                 {".embed_norm.", ".embed_tokens.embed_norm."},
                 {".unembed.", ".lm_head."},
                 {".controllers.attn.", ".q_message_gate."},
                 {".controllers.mlp.", ".mlp_message_gate."},
                 {".down_weight.", ".down_proj.weight."},
                 {".gain_weight.", ".message_gate_proj.weight."},
                 {".forget_weight.", ".forget_gate_proj.weight."},
                 {".attn.", ".self_attn."},
                 {".attn_norm.", ".input_layernorm."},
                 {"_input_norm.", "_input_layernorm."},
                 {".wq_du.", ".q_proj.linear."},
                 {".q_l2_clip.", ".q_proj.norm."},
                 {".wr_du.", ".relative_position_bias.linear."},
                 {".rel_l2_clip.", ".relative_position_bias.norm."},
                 {".rel_logits_proj.", ".relative_position_bias."},
                 {".attn_sink_proj.", ".sink_proj."},
                 {".gate_attn.", ".o_proj.gate_proj."},
                 {".wo_ud.", ".o_proj.linear."},
                 {"_sconv.weight.", "_sconv.conv1d.weight."},
                 {"_sconv.static_w.", "_sconv.static_weight."},
                 {"_sconv.weight_proj.", "_sconv.weight_proj.weight."},
                 {".attn_sconv.", ".post_attention_convolution."},
                 {".mlp_norm.", ".post_attention_layernorm."},
                 {".mlp.gate.bias.", ".mlp.gate.e_score_correction_bias."},
                 {".mlp_sconv.", ".post_mlp_convolution."}};
  for (const std::string part : {"k", "v"}) {
    all.emplace_back(".w" + part + "_dv.", "." + part + "_proj.linear.");
    all.emplace_back("." + part + "_sconv.", "." + part + "_proj.sconv.");
    all.emplace_back(".controllers." + part + ".", "." + part + "_message_gate.");
  }
  return all;
}

void describe_unlooped(Describer& describer) {
  describer.assume(R"({"hidden_size": 4608, "num_attention_heads": 48, "n_routed_experts": 384,
      "swa_num_attention_heads": 48, "moe_intermediate_size": 2304,
      "log_scaling_n_floor": 128000})");
  describe_trunk(describer);
}

void describe_looped(Describer& describer) {
  describer.assume(R"({"hidden_size": 2304, "num_attention_heads": 24, "n_routed_experts": 128,
      "swa_num_attention_heads": 24, "moe_intermediate_size": 1152, "log_scaling_n_floor": 8192,
      "loop_layer_index_start": 6, "loop_layer_index_end": 18, "loop_num_passes": 3,
      "loop_gate_rank": 64, "loop_config": {}})");
  describe_trunk(describer);
  const HfConfig& config = describer.config();
  const HfConfig loop = config.child("loop_config");
  const auto copy = [&](const char* key, const char* in_loop, const char* in_config) {
    describer.set_integer(key, loop.integer(in_loop, config.integer(in_config)));
  };
  copy("loop.start", "core_start", "loop_layer_index_start");
  copy("loop.end", "core_end", "loop_layer_index_end");
  copy("loop.count", "num_passes", "loop_num_passes");
  copy("loop.gate_rank", "gate_rank", "loop_gate_rank");
  describer.set_boolean("loop.varying", loop.boolean("is_varloop", false));
  describer.description().joined_tensors[kMessageQueries] = {"middle_cycle_cross_pass_queries",
                                                             "middle_cycle_cross_pass_kv_queries"};
}

}  // namespace hf2q::inkling2
