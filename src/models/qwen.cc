// Qwen2.5, which gives queries, keys and values a bias; Qwen3, which normalizes each head's queries
// and keys in its place; Qwen3-MoE; and the text models of Qwen3-VL, which are those two with a
// RoPE of three axes.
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
                             [&](const Binder& mlp) { return Moe(mlp, settings.moe()); });
}

void describe_with_base(Describer& describer, double usual_base) {
  const HfConfig& config = describer.config();
  describe_plain_decoder(describer);
  const HfRope rope(config, usual_base);
  require_whole_heads(rope, config);
  describe_rope(describer, rope);
  describer.description().end_markers = {"<|im_end|>", "<|endoftext|>"};
  if (config.boolean("use_sliding_window", false)) {
    config.refuse("use_sliding_window", "a Qwen GGUF cannot have sliding layers");
  }
}

void describe_experts(Describer& describer, bool normalize) {
  const HfConfig& config = describer.config();
  describer.copy_integer("expert_count",
                         config.has("num_local_experts") ? "num_local_experts" : "num_experts");
  describer.copy_integer("expert_used_count", "num_experts_per_tok");
  describer.copy_integer("expert_feed_forward_length", "moe_intermediate_size");
  describer.set_boolean("expert_weights_norm", normalize);
  require_experts_in_every_layer(config);
}

void describe(Describer& describer) { describe_with_base(describer, 10000); }

void describe_moe(Describer& describer) {
  describe(describer);
  describe_experts(describer, describer.config().boolean("norm_topk_prob", false));
}

void describe_vl(Describer& describer) {
  constexpr double kUsualBase = 500000;
  describe_with_base(describer, kUsualBase);
  describe_rope_sections(describer, HfRope(describer.config(), kUsualBase), {24, 20, 20});
  describer.name_sources({"visual."});
  const HfConfig vision = describer.whole_config().child("vision_config");
  describer.set_integer("n_deepstack_layers",
                        std::ssize(vision.integers("deepstack_visual_indexes")));
}

// Published checkpoints hold each expert's matrices transposed, and re-saved ones need not. Only
// the shape tells, so a square one is taken as it is, as transformers takes it.
void describe_vl_moe(Describer& describer) {
  describe_vl(describer);
  describe_experts(describer, /*normalize=*/true);
  const HfConfig& config = describer.config();
  const int64_t count = describer.description().metadata.integer("qwen3vlmoe.expert_count");
  const auto transposed = [&](const char* name, int64_t rows, int64_t columns) {
    if (rows == columns) return;
    const Shape stored = {count, columns, rows};
    describer.description().rearrangements.push_back({name, stored, stored, {0, 2, 1}});
  };
  const int64_t hidden = config.integer("moe_intermediate_size");
  transposed("experts.gate_up_proj", 2 * hidden, config.integer("hidden_size"));
  transposed("experts.down_proj", config.integer("hidden_size"), hidden);
}

}  // namespace

std::vector<Family> qwen_families() {
  return {{"qwen2", {"qwen2"}, describe, build_qwen2},
          {"qwen3", {"qwen3"}, describe, build_qwen3},
          {"qwen3moe", {"qwen3_moe"}, describe_moe, build_moe},
          {"qwen3vl", {"qwen3_vl"}, describe_vl, build_qwen3},
          {"qwen3vlmoe", {"qwen3_vl_moe"}, describe_vl_moe, build_moe}};
}

}  // namespace hf2q
