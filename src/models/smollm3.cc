// SmolLM3: Llama, with no positions in every fourth layer (NoPE).
#include "models/config/hf_rope.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace {

constexpr int kNopeInterval = 4;

bool has_positions(int layer) { return (layer + 1) % kNopeInterval != 0; }

Forward build_smollm3(const Settings& settings, const Binder& binder,
                      const ModelOptions& /*options*/) {
  const Rotary rotary(adjacent_rotary(settings));
  const auto attention = [&](const Binder& layer, int index) {
    AttentionConfig config = {.shape = settings.attention()};
    if (has_positions(index)) config.rotary = rotary;
    return Attention(layer, config);
  };
  const auto mlp = [&](const Binder& module, int /*index*/) { return Mlp(module, settings.mlp()); };
  return build_decoder(settings.transformer(), binder, {attention, mlp});
}

void describe_smollm3(Describer& describer) {
  const HfConfig& config = describer.config();
  describe_plain_decoder(describer, /*tied_by_default=*/true);
  describer.require_false("use_sliding_window");
  describer.description().end_markers = {"<|im_end|>"};
  const HfRope rope(config, 2e6);
  require_whole_heads(rope, config);
  describe_rope(describer, rope);

  // Despite its name, the list has a 1 for each layer with RoPE.
  const std::vector<int> listed = config.integers("no_rope_layers");
  constexpr std::string_view kFixed = "a GGUF implies that every fourth layer has no RoPE";
  for (int layer = 0; layer < std::ssize(listed); ++layer) {
    if ((listed[layer] != 0) != has_positions(layer)) config.refuse("no_rope_layers", kFixed);
  }
  if (listed.empty() && config.integer("no_rope_layer_interval", kNopeInterval) != kNopeInterval) {
    config.refuse("no_rope_layer_interval", kFixed);
  }
}

}  // namespace

std::vector<Family> smollm3_families() {
  return {{"smollm3", {"smollm3"}, describe_smollm3, build_smollm3}};
}

}  // namespace hf2q
