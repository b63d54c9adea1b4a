// DeepSeek-V3 and R1, Kimi K2 and GLM-4.7-Flash: multi-head latent attention, and DeepSeek's
// experts.
#include <cmath>

#include "layers/mla.h"
#include "models/config/hf_rope.h"
#include "models/deepseek_moe.h"

namespace hf2q {
namespace {

constexpr std::string_view kQueryDimKey = "attention.key_length_mla";

// The references give the two latents' norms this, whatever the config's epsilon.
constexpr float kLatentEpsilon = 1e-6F;

// A GGUF holds YaRN's strength times this.
constexpr double kStrengthUnit = 0.1;

MlaConfig mla_config(const Settings& settings) {
  if (!settings.has(kQueryDimKey)) {
    settings.refuse(
        kQueryDimKey,
        "is absent, as in files that cannot cache the latent; convert the checkpoint again");
  }
  if (settings.has("attention.temperature_scale"))
    settings.refuse("attention.temperature_scale", "is not supported");

  // YaRN's magnitude applies to all of a head, and not only to the channels that turn.
  RotaryConfig rotary = adjacent_rotary(settings);
  double magnitude = 1;
  if (rotary.yarn) {
    magnitude = yarn_magnitude(rotary.stretch, settings.positive(kYarnStrengthKey) / kStrengthUnit);
    rotary.magnitude /= yarn_magnitude(rotary.stretch);
  }
  const int query_dim = settings.integer(kQueryDimKey, {rotary.channels + 1, kCount.maximum});
  return {.width = settings.transformer().width,
          .heads = settings.heads(),
          .query_rank = settings.integer("attention.q_lora_rank", kCountOrZero, 0),
          .kv_rank = settings.integer("attention.kv_lora_rank", kCount),
          .nope_dim = query_dim - rotary.channels,
          .value_dim = settings.integer("attention.value_length_mla", kCount),
          .rotary = Rotary(rotary),
          .scale = static_cast<float>(magnitude * magnitude / std::sqrt(query_dim)),
          .norm = {kLatentEpsilon}};
}

Forward build_deepseek2(const Settings& settings, const Binder& binder,
                        const ModelOptions& /*options*/) {
  const MlaConfig config = mla_config(settings);
  const auto attention = [&](const Binder& layer, int /*index*/) {
    return Mla(layer.within("self_attn."), config);
  };
  return build_deepseek_decoder(settings, binder, {attention});
}

void describe_mla_rope(Describer& describer) {
  const HfConfig& config = describer.config();
  const HfRope rope(config, 10000);
  require_whole_heads(rope, config);
  if (rope.type != "default" && rope.type != "yarn") rope.refuse_type("default or yarn");
  if (!config.boolean("rope_interleave", true)) config.refuse("rope_interleave", "it must be true");
  describer.set_real("rope.freq_base", rope.base);
  describer.copy_integer("rope.dimension_count", "qk_rope_head_dim");
  describe_rope_scaling(describer, rope, /*plain_yarn=*/true);
  if (rope.type != "yarn") return;
  const double strength = rope.parameters.real("mscale_all_dim", 0);
  if (strength <= 0 || rope.parameters.real("mscale", 0) != strength) {
    rope.parameters.refuse("mscale_all_dim", "a GGUF needs it to be positive, and equal to mscale");
  }
  describer.set_real(kYarnStrengthKey, kStrengthUnit * strength);
}

// To a GGUF, the cache has one KV head, whose values are the start of its keys.
void describe_deepseek2(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.require_false("attention_bias");
  describe_plain_decoder(describer);
  const int64_t rank = config.integer("kv_lora_rank");
  const int64_t rope_dim = config.integer("qk_rope_head_dim");
  describer.set_integer("attention.head_count_kv", 1);
  describer.set_integer("attention.key_length", rank + rope_dim);
  describer.set_integer("attention.value_length", rank);
  describer.set_integer("attention.kv_lora_rank", rank);
  describer.set_integer("attention.q_lora_rank", config.integer("q_lora_rank", 0));
  describer.set_integer(kQueryDimKey, config.integer("qk_nope_head_dim") + rope_dim);
  describer.copy_integer("attention.value_length_mla", "v_head_dim");
  describe_mla_rope(describer);
  describe_deepseek_mlp(describer);
}

void describe_glm_flash(Describer& describer) {
  describer.assume(R"({"first_k_dense_replace": 1})");
  describe_deepseek2(describer);
  describer.description().end_markers = {"<|user|>", "<|observation|>", "<|endoftext|>"};
}

}  // namespace

std::vector<Family> deepseek2_families() {
  return {{"deepseek2", {"deepseek_v3", "kimi_k2"}, describe_deepseek2, build_deepseek2},
          {"deepseek2", {"glm4_moe_lite"}, describe_glm_flash, build_deepseek2}};
}

}  // namespace hf2q
