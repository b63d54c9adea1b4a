// Llama 2 and 3, Mistral and SmolLM2; Mixtral, which has experts; and the text model of SmolVLM.
#include "models/llama.h"

#include <algorithm>
#include <numbers>

#include "models/config/hf_rope.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace {

constexpr const char* kRopeDivisors = "rope_freqs.weight";

Forward build(const Settings& settings, const Binder& binder, const ModelOptions& /*options*/) {
  const Rotary rotary = llama_rotary(settings, binder, Pairing::kAdjacent);
  AttentionShape shape = settings.attention();
  shape.window = settings.window(0);
  const bool has_experts = settings.integer("expert_count", kCountOrZero, 0) > 0;
  return build_plain_decoder(
      settings, binder, {.shape = shape, .rotary = rotary}, [&](const Binder& mlp) {
        return has_experts ? Layer(Moe(mlp, settings.moe())) : Layer(Mlp(mlp, settings.mlp()));
      });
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

void describe_llama(Describer& describer) {
  describe_plain_decoder(describer);
  describer.description().end_markers = {"<|eot_id|>", "<|eom_id|>"};
  describe_llama_rope(describer);
}

void describe_mistral(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.assume(R"({"sliding_window": 4096})");
  describe_llama(describer);
  if (config.has("layer_types")) config.refuse("layer_types", "Mistral's layers must be alike");
  if (config.has("sliding_window"))
    describer.copy_integer("attention.sliding_window", "sliding_window");
}

// Mixtral's, or else SmolVLM's.
Renames llama_renames(bool has_experts) {
  if (!has_experts) return {{".text_model.", "."}};
  return {{".block_sparse_moe.", ".mlp."},
          {".w1.", ".gate_proj."},
          {".w3.", ".up_proj."},
          {".w2.", ".down_proj."}};
}

void describe_mixtral(Describer& describer) {
  describer.assume(R"({"sliding_window": null, "rope_theta": 1e6})");
  describe_mistral(describer);
  describer.copy_integer("expert_count", "num_local_experts");
  describer.copy_integer("expert_used_count", "num_experts_per_tok");
  describer.name_sources({}, llama_renames(true));
}

// A nested config may leave out whatever is Llama's default.
void describe_smolvlm(Describer& describer) {
  describer.assume(R"({"num_attention_heads": 32, "max_position_embeddings": 2048,
      "rms_norm_eps": 1e-6})");
  describer.require("model_type", "llama");
  describe_llama(describer);
  describer.description().end_markers.emplace_back("<end_of_utterance>");
  describer.name_sources({"vision_model.", "connector."}, llama_renames(false));
}

}  // namespace

void describe_llama_rope(Describer& describer) {
  Description& description = describer.description();
  const HfRope rope(describer.config(), 10000);
  require_whole_heads(rope, describer.config());
  describe_rope_base(describer, rope);
  if (rope.type == "llama3") {
    description.optional_weights.insert(kRopeDivisors);
    description.computed_weights[kRopeDivisors] = llama3_divisors(rope, describer.head_dim());
  } else {
    describe_rope_scaling(describer, rope);
  }
}

Rotary llama_rotary(const Settings& settings, const Binder& binder, Pairing pairing) {
  RotaryConfig rotary = settings.rotary();
  rotary.pairing = pairing;
  const Declaration divisors = {.gguf = kRopeDivisors, .shape = {rotary.channels / 2}};
  if (binder.has(divisors)) rotary.divisors = binder.vector(divisors);
  return Rotary(rotary);
}

std::vector<Family> llama_families() {
  return with_renames({{"llama", {"llama"}, describe_llama, build},
                       {"llama", {"mistral"}, describe_mistral, build},
                       {"llama", {"mixtral"}, describe_mixtral, build},
                       {"llama", {"idefics3", "smolvlm"}, describe_smolvlm, build}},
                      llama_renames);
}

}  // namespace hf2q
