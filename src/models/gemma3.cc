// Gemma 3. Each sublayer has a norm on both sides, and five layers in six see a sliding window,
// with a RoPE of their own. EmbeddingGemma is the same model with attention in both directions.
#include <cmath>

#include "models/config/hf_rope.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace {

constexpr std::string_view kEmbeddingGemma = "gemma-embedding";
constexpr int kGlobalInterval = 6;

// llama.cpp's files do not say. Only the 27B, with its 62 layers, departs from the head's size.
float gemma3_score_scale(const Settings& settings) {
  const AttentionShape shape = settings.attention();
  const int size = settings.transformer().layers == 62 ? shape.width / shape.heads : shape.head_dim;
  return settings.positive("attention.scale", 1 / std::sqrt(static_cast<float>(size)));
}

Forward build_gemma3(const Settings& settings, const Binder& binder,
                     const ModelOptions& /*options*/) {
  const bool encodes = settings.architecture() == kEmbeddingGemma;
  TransformerConfig trunk = settings.transformer();
  trunk.norm.map = ValueMap::kAddOne;
  trunk.embedding_scale = std::sqrt(static_cast<float>(trunk.width));
  trunk.logit_cap = settings.positive("final_logit_softcapping", 0);
  trunk.has_head &= !encodes;
  trunk.averages = encodes && settings.pooling() == Pooling::kMean;

  const Rotary global_rotary(settings.rotary());
  const Rotary sliding_rotary(settings.sliding_rotary());
  MlpConfig mlp = settings.mlp();
  mlp.gating = {Activation::kGeluTanh};

  return Transformer(binder, trunk, [&](const Binder& layer, int index) {
    AttentionShape shape = settings.attention();
    shape.window = settings.window(index, {kGlobalInterval});
    const bool slides = shape.window != kUnbounded;
    shape.bidirectional = shape.two_sided = encodes;
    if (encodes && slides) shape.window = shape.window / 2 + 1;
    const Attention attention(layer, {.shape = shape,
                                      .rotary = slides ? sliding_rotary : global_rotary,
                                      .query_key_norm = QueryKeyNorm::kEachHead,
                                      .norm = trunk.norm,
                                      .scale = gemma3_score_scale(settings)});
    return sandwich_block(layer, trunk, attention, Mlp(layer.within("mlp."), mlp), trunk.norm);
  });
}

void describe_gemma3(Describer& describer) {
  const HfConfig& config = describer.config();
  const bool encodes = config.boolean("use_bidirectional_attention", false);
  if (encodes) {
    describer.choose_architecture(kEmbeddingGemma);
    describer.set_boolean("attention.causal", false);
    describer.set_integer("pooling_type", static_cast<int>(Pooling::kMean));
  }
  // The published configs leave these out.
  describer.assume(R"({"vocab_size": 262208, "num_attention_heads": 8,
      "num_key_value_heads": 4, "head_dim": 256,
      "max_position_embeddings": 131072, "rms_norm_eps": 1e-6,
      "query_pre_attn_scalar": 256, "sliding_window": 4096})");
  describer.describe_decoder(/*tied_by_default=*/true);
  describe_attention_biases(describer);
  describer.copy_integer("feed_forward_length", "intermediate_size");
  describer.require("hidden_activation", "gelu_pytorch_tanh");
  describer.name_sources({"vision_tower.", "multi_modal_projector."});
  describer.description().end_markers = {"<eos>", "<end_of_turn>"};

  describer.set_real("attention.scale", 1 / std::sqrt(config.real("query_pre_attn_scalar")));
  if (config.has("attn_logit_softcapping"))
    config.refuse("attn_logit_softcapping", "it must be null");
  if (config.has("final_logit_softcapping"))
    describer.copy_real("final_logit_softcapping", "final_logit_softcapping");

  const int interval = std::max(1, config.integer("sliding_window_pattern", kGlobalInterval));
  describer.describe_sliding_layers(config.integer("sliding_window"),
                                    [&](int layer) { return (layer + 1) % interval != 0; });
  const HfRope rope(config, 1e6, "full_attention");
  require_whole_heads(rope, config);
  describe_rope(describer, rope);
  describe_sliding_rope(describer, "rope_local_base_freq");
}

}  // namespace

std::vector<Family> gemma3_families() {
  return {{"gemma3", {"gemma3", "gemma3_text"}, describe_gemma3, build_gemma3},
          {.architecture = kEmbeddingGemma,
           .describe = describe_gemma3,
           .build = build_gemma3,
           .is_encoder = true}};
}

}  // namespace hf2q
