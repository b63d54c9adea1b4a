// Muse Glimmer. Each sublayer has a norm on both sides, and attention has an output gate. Three
// layers in four see a sliding window, and only they have positions.
#include <fmt/format.h>

#include "models/config/hf_rope.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace {

constexpr int kGlimmerInterval = 4;
constexpr double kPostNormEpsilon = 1e-8;

Forward build_muse_glimmer(const Settings& settings, const Binder& binder,
                           const ModelOptions& /*options*/) {
  TransformerConfig trunk = settings.transformer();
  trunk.normalizes_embedding = true;
  trunk.logit_scale = settings.positive("logit_scale");
  trunk.logit_cap = settings.positive("final_logit_softcapping", 0);

  // Checkpoints store the blocks' norms less one, but not the last.
  TransformerConfig blocks = trunk;
  blocks.norm.map = ValueMap::kAddOne;
  const NormStyle post_norm = {static_cast<float>(kPostNormEpsilon), ValueMap::kAddOne};
  const Rotary rotary(adjacent_rotary(settings));

  return Transformer(binder, trunk, [&](const Binder& layer, int index) {
    AttentionConfig config = {.shape = settings.attention(),
                              .query_key_norm = QueryKeyNorm::kEachHead,
                              .norm = trunk.norm,
                              .gate = OutputGate::kOwnMatrix};
    config.shape.window = settings.window(index, {kGlimmerInterval});
    if (config.shape.window != kUnbounded) config.rotary = rotary;
    const Attention attention(layer, config);
    return sandwich_block(layer, blocks, attention, Mlp(layer.within("mlp."), settings.mlp()),
                          post_norm);
  });
}

// The queries and keys are normalized with no weights, and the queries then scaled. A GGUF has
// weights that do the same.
void describe_constant_norms(Describer& describer) {
  const auto scale = static_cast<float>(describer.config().real("qk_scale_factor", 3.87));
  auto& computed = describer.description().computed_weights;
  for (int layer = 0; layer < describer.layers(); ++layer) {
    computed[fmt::format("blk.{}.attn_q_norm.weight", layer)].assign(describer.head_dim(), scale);
    computed[fmt::format("blk.{}.attn_k_norm.weight", layer)].assign(describer.head_dim(), 1);
  }
}

void describe_muse_glimmer(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.assume(R"({"head_dim": 128, "final_logit_softcapping": 20.0})");
  describer.describe_decoder();
  describe_attention_biases(describer);
  describe_constant_norms(describer);
  describer.copy_integer("feed_forward_length", "intermediate_size");
  describer.require("hidden_activation", "silu");
  describer.copy_real("logit_scale", "output_multiplier");
  describer.copy_real("final_logit_softcapping", "final_logit_softcapping");
  if (config.real("post_norm_eps", kPostNormEpsilon) != kPostNormEpsilon)
    config.refuse("post_norm_eps", "a GGUF implies 1e-8");
  describer.name_sources({"vision_tower.", "vision_adapter.", "vision_projection."});

  const HfRope rope(config, 10000);
  require_whole_heads(rope, config);
  describe_rope(describer, rope);
  const auto usually_slides = [&](int layer) {
    return (describer.layers() - 1 - layer) % kGlimmerInterval != 0;
  };
  const std::vector<int64_t> slides =
      describer.describe_sliding_layers(config.integer("sliding_window"), usually_slides);
  const std::vector<double> bases = config.reals("layer_rope_theta");
  for (int layer = 0; layer < describer.layers(); ++layer) {
    const bool has_rope = layer < std::ssize(bases) ? bases[layer] != 0 : usually_slides(layer);
    if (has_rope != (slides[layer] == 1))
      config.refuse("layer_rope_theta", "the sliding layers, and no others, must have RoPE");
  }
}

}  // namespace

std::vector<Family> muse_glimmer_families() {
  return {{"muse-glimmer",
           {"muse_glimmer", "muse_glimmer_text"},
           describe_muse_glimmer,
           build_muse_glimmer}};
}

}  // namespace hf2q
