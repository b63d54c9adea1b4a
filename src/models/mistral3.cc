// Ministral, Mistral Small 3 and Devstral: Llama, with queries that grow with their position, and
// in the first Ministral a sliding window in most layers.
#include "models/config/hf_rope.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace {

constexpr std::string_view kTemperatureKey = "attention.temperature_scale";
constexpr std::string_view kOriginalContextKey = "rope.scaling.original_context_length";

// A real number that llama.cpp's files may give as 0, for none.
float zero_if_absent(const Settings& settings, std::string_view key) {
  return settings.has(key) && settings.real_of_layer(key, 0) != 0 ? settings.positive(key) : 0;
}

Forward build_mistral3(const Settings& settings, const Binder& binder,
                       const ModelOptions& /*options*/) {
  RotaryConfig rotary = adjacent_rotary(settings);
  if (rotary.yarn)
    rotary.magnitude /= yarn_magnitude(rotary.stretch, zero_if_absent(settings, kYarnStrengthKey));

  AttentionConfig config = {.shape = settings.attention(), .rotary = Rotary(rotary)};
  if (const float gain = zero_if_absent(settings, kTemperatureKey); gain > 0) {
    config.temperature = {gain, settings.integer(kOriginalContextKey, kLength)};
    if (rotary.channels != config.shape.head_dim)
      settings.refuse("rope.dimension_count", "must be a whole head");
  }
  const auto attention = [&](const Binder& layer, int index) {
    config.shape.window = settings.window(index);
    return Attention(layer, config);
  };
  const auto mlp = [&](const Binder& module, int /*index*/) { return Mlp(module, settings.mlp()); };
  return build_decoder(settings.transformer(), binder, {attention, mlp});
}

void describe_mistral3(Describer& describer) {
  const HfConfig& config = describer.config();
  const std::string type = config.string("model_type", "mistral");
  if (type != "mistral" && type != "ministral" && type != "ministral3") {
    config.refuse("model_type", "it must be mistral, ministral or ministral3");
  }
  describer.assume(type == "ministral3" ? R"({"head_dim": 128})" : R"({"sliding_window": 4096})");
  describe_plain_decoder(describer);
  describer.name_sources({"vision_tower.", "multi_modal_projector."});

  const HfRope rope(config, 10000);
  require_whole_heads(rope, config);
  describe_rope(describer, rope);
  if (type == "ministral3") {
    describer.set_real(kTemperatureKey, rope.parameters.real("llama_4_scaling_beta"));
    describer.set_integer(kOriginalContextKey,
                          rope.parameters.integer("original_max_position_embeddings"));
  }

  if (!config.has("sliding_window")) return;
  if (type != "ministral" && config.has("layer_types"))
    config.refuse("layer_types", "only Ministral's layers may differ");
  describer.describe_sliding_layers(config.integer("sliding_window"),
                                    [](int /*layer*/) { return true; });
}

}  // namespace

std::vector<Family> mistral3_families() {
  return {{"mistral3", {"mistral3", "ministral3", "ministral"}, describe_mistral3, build_mistral3}};
}

}  // namespace hf2q
