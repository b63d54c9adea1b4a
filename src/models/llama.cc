// Llama 2 and 3, Mistral and SmolLM2.
#include <algorithm>
#include <numbers>

#include "models/config/hf_rope.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace {

constexpr const char* kRopeDivisors = "rope_freqs.weight";

Forward build(const Settings& settings, const Binder& binder, const ModelOptions& /*options*/) {
  RotaryConfig rotary = settings.rotary();
  rotary.pairing = Pairing::kAdjacent;
  const Declaration divisors = {.gguf = kRopeDivisors, .shape = {rotary.channels / 2}};
  if (binder.has(divisors)) rotary.divisors = binder.vector(divisors);

  AttentionShape shape = settings.attention();
  if (settings.has("attention.sliding_window")) {
    shape.window = settings.integer("attention.sliding_window", kSize);
  }
  return build_plain_decoder(settings, binder, {.shape = shape, .rotary = Rotary(rotary)});
}

// Llama 3.1 stretches the pairs that turn seldom within its original context, leaves those that
// turn often, and blends between. A GGUF holds the result as one divisor for each pair.
std::vector<float> llama3_divisors(const HfRope& rope, int head_dim) {
  const HfConfig& parameters = rope.parameters;
  const double stretch = parameters.real("factor");
  const double seldom = parameters.real("low_freq_factor");
  const double often = parameters.real("high_freq_factor");
  const double context = parameters.integer("original_max_position_embeddings");
  std::vector<float> divisors;
  for (int pair = 0; pair < head_dim / 2; ++pair) {
    const double turns =
        context * base_frequency(rope.base, pair, head_dim) / (2 * std::numbers::pi);
    const double kept = std::clamp((turns - seldom) / (often - seldom), 0.0, 1.0);
    divisors.push_back(static_cast<float>(1 / (kept + (1 - kept) / stretch)));
  }
  return divisors;
}

// Only a null means no window: transformers gives one to a config that lacks the key.
void describe_mistral_window(Describer& describer) {
  constexpr int kUsualWindow = 4096;
  constexpr std::string_view kKey = "sliding_window";
  const HfConfig& config = describer.config();
  if (config.has("layer_types")) config.refuse("layer_types", "Mistral's layers must be alike");
  const std::vector<std::string> keys = config.keys();
  if (!config.has(kKey) && std::find(keys.begin(), keys.end(), kKey) != keys.end()) return;
  describer.set_integer("attention.sliding_window", config.integer(kKey, kUsualWindow));
}

void describe(Describer& describer) {
  const HfConfig& config = describer.config();
  Description& description = describer.description();
  describe_plain_decoder(describer);
  description.end_markers = {"<|eot_id|>", "<|eom_id|>"};

  const HfRope rope(config, 10000);
  if (rope.turning_share != 1) config.refuse("partial_rotary_factor", "Llama turns whole heads");
  describe_rope_base(describer, rope);
  if (rope.type == "llama3") {
    description.optional_weights.insert(kRopeDivisors);
    description.computed_weights[kRopeDivisors] = llama3_divisors(rope, describer.head_dim());
  } else {
    describe_rope_scaling(describer, rope);
  }

  if (config.string("model_type") == "mistral") describe_mistral_window(describer);
}

}  // namespace

Family llama_family() { return {"llama", {"llama", "mistral"}, describe, build}; }

}  // namespace hf2q
