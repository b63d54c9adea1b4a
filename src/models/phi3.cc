// Phi-3 and Phi-4: Llama with fused matrices, and in the long-context models LongRoPE.
#include <fmt/format.h>

#include <cmath>

#include "models/config/hf_rope.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace {

constexpr std::string_view kShortContextKey = "rope.scaling.original_context_length";
constexpr std::string_view kLongMagnitudeKey = "rope.scaling.attn_factor";
constexpr const char* kShortFactors = "rope_factors_short.weight";
constexpr const char* kLongFactors = "rope_factors_long.weight";

// LongRoPE divides the frequencies by one set of factors within the original context, and by
// another in any longer sequence. Cached keys cannot change from one to the other, so a model keeps
// to the original context unless it is given more, and then uses the long factors throughout.
int short_context(const Settings& settings) {
  const int context = settings.integer("context_length", kLength);
  return settings.has(kLongMagnitudeKey) ? settings.integer(kShortContextKey, kLength, context)
                                         : context;
}

bool takes_long_factors(const Settings& settings, const ModelOptions& options) {
  return options.context.value_or(0) > short_context(settings);
}

Forward build_phi3(const Settings& settings, const Binder& binder, const ModelOptions& options) {
  RotaryConfig rotary = settings.rotary();
  if (binder.has({kLongFactors})) {
    const Vector long_factors =
        binder.vector({.gguf = kLongFactors, .shape = {rotary.channels / 2}});
    const Vector short_factors =
        binder.vector({.gguf = kShortFactors, .shape = {rotary.channels / 2}});
    rotary.divisors = takes_long_factors(settings, options) ? long_factors : short_factors;
  }
  AttentionConfig attention = {
      .shape = settings.attention(), .rotary = Rotary(rotary), .fused = true};
  // The long-context models turn the window off by making it longer than their context.
  if (settings.window(0) <= settings.integer("context_length", kLength))
    attention.shape.window = settings.window(0);

  MlpConfig mlp = settings.mlp();
  mlp.form = MlpForm::kFused;
  return build_plain_decoder(settings, binder, attention,
                             [&](const Binder& module) { return Mlp(module, mlp); });
}

void complete_phi3_facts(const Settings& settings, const ModelOptions& options, ModelFacts& facts) {
  facts.long_rope = takes_long_factors(settings, options);
  if (!facts.long_rope) facts.context = std::min(facts.context, short_context(settings));
}

void describe_long_rope(Describer& describer, const HfRope& rope, int original) {
  const auto pairs = static_cast<int>(describer.head_dim() * rope.turning_share) / 2;
  for (const auto& [name, key] :
       {std::pair{kShortFactors, "short_factor"}, {kLongFactors, "long_factor"}}) {
    const std::vector<double> factors = rope.parameters.reals(key);
    if (std::ssize(factors) != pairs)
      rope.parameters.refuse(key, fmt::format("it must have {} entries", pairs));
    describer.description().optional_weights.insert(name);
    describer.description().computed_weights[name].assign(factors.begin(), factors.end());
  }
  const double context = describer.config().integer("max_position_embeddings");
  const double stretch = std::max(1.0, rope.parameters.real("factor", context / original));
  const double usual = std::sqrt(1 + std::log(stretch) / std::log(original));
  describer.set_real(kLongMagnitudeKey, rope.parameters.real("attention_factor", usual));
}

void describe_phi3(Describer& describer) {
  const HfConfig& config = describer.config();
  describe_plain_decoder(describer);
  describer.description().end_markers = {"<|end|>", "<|im_end|>", "<|endoftext|>"};
  describer.set_integer("attention.sliding_window", config.integer("sliding_window", 0));

  const HfRope rope(config, 10000);
  const int original = config.integer("original_max_position_embeddings", 4096);
  describe_rope_base(describer, rope);
  describer.set_integer(kShortContextKey, original);
  // Early configs had other names for it.
  if (rope.type == "longrope" || rope.type == "su" || rope.type == "yarn") {
    describe_long_rope(describer, rope, original);
  } else if (rope.type != "default") {
    rope.refuse_type("default or longrope");
  }
}

}  // namespace

std::vector<Family> phi3_families() {
  return {{.architecture = "phi3",
           .model_types = {"phi3"},
           .describe = describe_phi3,
           .build = build_phi3,
           .complete_facts = complete_phi3_facts}};
}

}  // namespace hf2q
