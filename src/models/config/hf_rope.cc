#include "models/config/hf_rope.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "layers/rotary.h"
#include "models/config/settings.h"

namespace hf2q {
namespace {

HfConfig rope_parameters(const HfConfig& config, std::string_view layer_kind) {
  const HfConfig scaling = config.child("rope_scaling");
  const HfConfig all = scaling.keys().empty() ? config.child("rope_parameters") : scaling;
  if (all.has(layer_kind)) return all.child(layer_kind);
  if (all.has("full_attention")) {
    if (all.has("sliding_attention")) {
      all.refuse("sliding_attention", "this family has one RoPE for all its layers");
    }
    return all.child("full_attention");
  }
  return all;
}

// What transformers multiplies queries and keys by.
double magnitude(const HfConfig& parameters, double stretch) {
  const double numerator = parameters.real("mscale", 0);
  const double denominator = parameters.real("mscale_all_dim", 0);
  const double derived =
      numerator != 0 && denominator != 0
          ? yarn_magnitude(stretch, numerator) / yarn_magnitude(stretch, denominator)
          : yarn_magnitude(stretch);
  return parameters.real("attention_factor", derived);
}

void describe_yarn(Describer& describer, const HfConfig& parameters, bool plain) {
  if (!parameters.boolean("truncate", true)) describer.set_boolean(kYarnTruncateKey, false);
  const int context = describer.config().integer("max_position_embeddings");
  const int original = parameters.integer("original_max_position_embeddings", context);
  const double stretch = parameters.real("factor", static_cast<double>(context) / original);
  describer.set_string("rope.scaling.type", "yarn");
  describer.set_real("rope.scaling.factor", stretch);
  describer.set_integer("rope.scaling.original_context_length", original);
  describer.set_real("rope.scaling.yarn_beta_fast", parameters.real("beta_fast", 32));
  describer.set_real("rope.scaling.yarn_beta_slow", parameters.real("beta_slow", 1));
  // Qwen's instructions add YaRN to a config and leave its context length as it was.
  if (const double reach = stretch * original; reach > context) {
    describer.set_integer("context_length", std::llround(std::min(reach, 0x1p30)));
  }
  if (plain) {
    if (parameters.real("attention_factor", 1) != 1) {
      parameters.refuse("attention_factor", "this family has none");
    }
  } else if (const double extra = magnitude(parameters, stretch) / yarn_magnitude(stretch);
             extra != 1) {
    describer.set_real("rope.scaling.attn_factor", extra);
  }
}

}  // namespace

HfRope::HfRope(const HfConfig& config, double default_base, std::string_view layer_kind,
               double default_share)
    : parameters(rope_parameters(config, layer_kind)),
      type(parameters.string("rope_type", parameters.string("type", "default"))),
      base(parameters.real("rope_theta", config.real("rope_theta", default_base))),
      turning_share(parameters.real("partial_rotary_factor",
                                    config.real("partial_rotary_factor", default_share))) {
  if (!(turning_share > 0 && turning_share <= 1)) {
    throw InputError("config.json: partial_rotary_factor is {}, but must be above 0 and at most 1",
                     turning_share);
  }
}

void HfRope::refuse_type(std::string_view supported) const {
  parameters.refuse(parameters.has("type") ? "type" : "rope_type",
                    fmt::format("this RoPE must be {}", supported));
}

void describe_rope_scaling(Describer& describer, const HfRope& rope, bool plain_yarn) {
  if (rope.type == "linear") {
    describer.set_string("rope.scaling.type", "linear");
    describer.set_real("rope.scaling.factor", rope.parameters.real("factor"));
  } else if (rope.type == "yarn") {
    describe_yarn(describer, rope.parameters, plain_yarn);
  } else if (rope.type != "default" && rope.type != "dynamic") {
    // Dynamic scaling starts only past max_position_embeddings, where our context ends.
    rope.refuse_type("default, linear, dynamic, yarn or, for Llama, llama3");
  }
}

void describe_rope_base(Describer& describer, const HfRope& rope) {
  describer.set_real("rope.freq_base", rope.base);
  describer.set_integer("rope.dimension_count",
                        static_cast<int>(describer.head_dim() * rope.turning_share));
}

void describe_rope(Describer& describer, const HfRope& rope) {
  describe_rope_base(describer, rope);
  describe_rope_scaling(describer, rope);
}

void describe_sliding_rope(Describer& describer, std::string_view published_key) {
  const HfConfig& config = describer.config();
  const HfConfig sliding = config.child("rope_parameters").child("sliding_attention");
  if (sliding.string("rope_type", "default") != "default")
    sliding.refuse("rope_type", "it must be default");
  describer.set_real("rope.freq_base_swa",
                     sliding.real("rope_theta", config.real(published_key, 1e4)));
}

void require_whole_heads(const HfRope& rope, const HfConfig& config) {
  if (rope.turning_share != 1)
    config.refuse("partial_rotary_factor", "this family turns whole heads");
}

void describe_rope_sections(Describer& describer, const HfRope& rope, std::vector<int> usual) {
  std::vector<int> sections = rope.parameters.integers("mrope_section");
  if (sections.empty()) sections = std::move(usual);
  sections.resize(4);
  describer.set_integers("rope.dimension_sections", {sections.begin(), sections.end()});
}

}  // namespace hf2q
