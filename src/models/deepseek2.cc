// DeepSeek-V3 and R1, Kimi K2 and K2.5, and GLM-4.7-Flash: multi-head latent attention, and
// DeepSeek's experts.
#include "models/config/hf_mla.h"
#include "models/config/hf_rope.h"
#include "models/deepseek_moe.h"

namespace hf2q {
namespace {

// The references give the two latents' norms this, whatever the config's epsilon.
constexpr float kLatentEpsilon = 1e-6F;

// A GGUF holds YaRN's strength times this.
constexpr double kStrengthUnit = 0.1;

MlaConfig mla_config(const Settings& settings) {
  if (settings.has("attention.temperature_scale"))
    settings.refuse("attention.temperature_scale", "is not supported");

  // YaRN's magnitude applies to all of a head, and not only to the channels that turn.
  RotaryConfig rotary = adjacent_rotary(settings);
  rotary.turns_last_channels = true;
  double magnitude = 1;
  if (rotary.yarn) {
    magnitude = yarn_magnitude(rotary.stretch, settings.positive(kYarnStrengthKey) / kStrengthUnit);
    rotary.magnitude /= yarn_magnitude(rotary.stretch);
  }
  MlaConfig config = read_mla(settings, Rotary(rotary));
  config.scale *= static_cast<float>(magnitude * magnitude);
  config.norm = {kLatentEpsilon};
  return config;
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
  describe_rope_scaling(describer, rope, /*plain_yarn=*/true);
  if (rope.type != "yarn") return;
  const double strength = rope.parameters.real("mscale_all_dim", 0);
  if (strength <= 0 || rope.parameters.real("mscale", 0) != strength) {
    rope.parameters.refuse("mscale_all_dim", "a GGUF needs it to be positive, and equal to mscale");
  }
  describer.set_real(kYarnStrengthKey, kStrengthUnit * strength);
}

void describe_deepseek2(Describer& describer) {
  describe_plain_decoder(describer);
  describe_mla(describer);
  describe_mla_rope(describer);
  describe_deepseek_mlp(describer);
}

void describe_glm_flash(Describer& describer) {
  describer.assume(R"({"first_k_dense_replace": 1})");
  describe_deepseek2(describer);
  describer.description().end_markers = {"<|user|>", "<|observation|>", "<|endoftext|>"};
}

// Kimi K2.5 and later put K2 beside a vision tower. transformers re-saves its layers as "blocks".
void describe_kimi_k25(Describer& describer) {
  describe_deepseek2(describer);
  describer.name_sources({"vision_tower.", "mm_projector."}, {{".blocks.", ".layers."}});
}

}  // namespace

std::vector<Family> deepseek2_families() {
  return {{"deepseek2", {"deepseek_v3", "kimi_k2"}, describe_deepseek2, build_deepseek2},
          {"deepseek2", {"kimi_k25"}, describe_kimi_k25, build_deepseek2},
          {"deepseek2", {"glm4_moe_lite"}, describe_glm_flash, build_deepseek2}};
}

}  // namespace hf2q
