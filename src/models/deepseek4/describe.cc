// Published configs and those that transformers re-saves spell the layer schedule differently.
#include "models/deepseek4/describe.h"

#include <algorithm>

#include "models/config/hf_rope.h"
#include "models/deepseek_moe.h"

namespace hf2q::deepseek4 {
namespace {

std::vector<int64_t> compress_ratios(const Describer& describer) {
  const HfConfig& config = describer.config();
  const bool resaved = config.has("layer_types");
  std::vector<int64_t> ratios;
  for (const std::string& kind : config.strings("layer_types")) {
    ratios.push_back(kind == "sliding_attention" ? 0
                                                 : config.child("compress_rates").integer(kind));
    if ((kind == "compressed_sparse_attention") != (ratios.back() == 4)) {
      config.refuse("compress_rates", "the sparse layers, and no others, must have ratio 4");
    }
  }
  if (!resaved) {
    const std::vector<int> listed = config.integers("compress_ratios");
    ratios.assign(listed.begin(), listed.end());
  }
  if (std::ssize(ratios) < describer.layers()) {
    config.refuse(resaved ? "layer_types" : "compress_ratios", "it must list every layer");
  }
  ratios.resize(describer.layers());  // the rest are the draft blocks'
  return ratios;
}

int hash_layer_count(const HfConfig& config) {
  if (!config.has("mlp_layer_types")) return config.integer("num_hash_layers");
  const std::vector<std::string> kinds = config.strings("mlp_layer_types");
  const auto first_scored = std::find(kinds.begin(), kinds.end(), "moe");
  if (std::find(first_scored, kinds.end(), "hash_moe") != kinds.end()) {
    config.refuse("mlp_layer_types", "the hash layers must come first");
  }
  return static_cast<int>(first_scored - kinds.begin());
}

void describe_ropes(Describer& describer) {
  const HfConfig& config = describer.config();
  const HfRope window(config, 10000, "main", /*default_share=*/0.125);
  const HfRope compressed(config, 0, "compress");
  const bool resaved = config.child("rope_parameters").has("compress");
  if (resaved && window.type != "default") window.refuse_type("default");
  describe_rope_base(describer, window);
  if (config.has("qk_rope_head_dim")) {
    describer.copy_integer("rope.dimension_count", "qk_rope_head_dim");
  }
  describer.set_real("attention.compress_rope_freq_base",
                     resaved ? compressed.base : config.real("compress_rope_theta"));
  describe_rope_scaling(describer, compressed, /*plain_yarn=*/true);
}

void describe_experts(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.copy_integer("expert_count", "n_routed_experts");
  describer.copy_integer("expert_used_count", "num_experts_per_tok");
  describer.copy_integer("expert_shared_count", "n_shared_experts");
  describer.copy_integer("expert_feed_forward_length", "moe_intermediate_size");
  describer.copy_real("expert_weights_scale", "routed_scaling_factor");
  if (!config.boolean("norm_topk_prob", true)) config.refuse("norm_topk_prob", "it must be true");
  describer.set_boolean("expert_weights_norm", true);
  describer.require("scoring_func", "sqrtsoftplus");
  describer.set_integer("expert_gating_func", 4);
  describer.set_integer("hash_layer_count", hash_layer_count(config));
  describer.require("hidden_act", "silu");
  describe_swiglu_limit(describer);
}

}  // namespace

Renames renames(bool /*has_experts*/) {
  return {{".embed.", ".embed_tokens."},
          {".head.", ".lm_head."},
          {".hc_head.hc_", ".hc_head_"},
          {".attn.norm.", ".attn.kv_norm."},
          {".w1.", ".gate_proj."},
          {".w3.", ".up_proj."},
          {".w2.", ".down_proj."},
          // An adapter has the names of transformers' modules.
          {".self_attn.", ".attn."},
          {".mlp.", ".ffn."},
          {".compressor.indexer.scorer.", ".indexer."},
          {".compressor.indexer.q_b_proj.", ".indexer.wq_b."},
          {".compressor.indexer.", ".indexer.compressor."},
          {".compressor.gate_proj.", ".compressor.wgate."},
          {".q_a_proj.", ".wq_a."},
          {".q_b_proj.", ".wq_b."},
          {".kv_proj.", ".wkv."},
          {".o_b_proj.", ".wo_b."}};
}

void describe(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.describe_decoder();
  describer.description().has_encoding_script = true;
  describer.name_sources({"mtp."}, renames(true));

  describer.copy_integer("attention.q_lora_rank", "q_lora_rank");
  describer.copy_integer("attention.sliding_window", "sliding_window");
  describer.copy_integer("attention.output_group_count", "o_groups");
  describer.copy_integer("attention.output_lora_rank", "o_lora_rank");
  describer.set_integers("attention.compress_ratios", compress_ratios(describer), ValueType::kU32);
  describer.copy_integer("attention.indexer.head_count", "index_n_heads");
  describer.copy_integer("attention.indexer.key_length", "index_head_dim");
  describer.copy_integer("attention.indexer.top_k", "index_topk");
  describe_ropes(describer);

  describe_hyper_connections(describer);
  describer.set_integer("embedding_length_out",
                        int64_t{config.integer("hc_mult")} * config.integer("hidden_size"));
  describe_experts(describer);
}

}  // namespace hf2q::deepseek4
