// GLM-4.5, 4.6 and 4.7: attention whose RoPE turns half of each head, and DeepSeek-V3's experts.
#include "models/config/hf_rope.h"
#include "models/deepseek_moe.h"

namespace hf2q {
namespace {

constexpr const char* kQueryNorm = "attn_q_norm.weight";

Forward build_glm4_moe(const Settings& settings, const Binder& binder,
                       const ModelOptions& /*options*/) {
  AttentionConfig config = {.shape = settings.attention(),
                            .rotary = Rotary(settings.rotary()),
                            .norm = settings.transformer().norm};
  if (binder.layer(0).has({kQueryNorm})) config.query_key_norm = QueryKeyNorm::kEachHead;
  const auto attention = [&](const Binder& layer, int /*index*/) {
    return Attention(layer, config);
  };
  return build_deepseek_decoder(settings, binder,
                                {.attention = attention, .mlp_norm = "post_attention_norm"});
}

void describe_glm4_moe(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.describe_decoder();
  describer.require("hidden_act", "silu");
  describer.copy_integer("feed_forward_length", "intermediate_size");
  describer.description().end_markers = {"<|user|>", "<|observation|>", "<|endoftext|>"};
  describe_rope(describer, HfRope(config, 10000, "", /*default_share=*/0.5));
  if (config.boolean("attention_bias", false)) {
    for (const char* bias : {"attn_q.bias", "attn_k.bias", "attn_v.bias"}) describer.call_for(bias);
  }
  if (config.boolean("use_qk_norm", false)) describer.call_for(kQueryNorm);
  describe_deepseek_mlp(describer);
}

}  // namespace

std::vector<Family> glm4_moe_families() {
  return {{"glm4moe", {"glm4_moe"}, describe_glm4_moe, build_glm4_moe}};
}

}  // namespace hf2q
