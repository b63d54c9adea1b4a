// The `dflash` package keeps its settings in `dflash_config`, or beside those of the layers.
// `speculators` keeps them at the top, and the layers' in a config of their own.
#include <cmath>

#include "models/drafters/dflash.h"
#include "models/drafters/parts.h"

namespace hf2q::dflash {
namespace {

// The part of the config that has the key, or would have it.
HfConfig home_of(const Describer& describer, std::string_view key) {
  const HfConfig& whole = describer.whole_config();
  return whole.child("dflash_config").has(key) ? whole.child("dflash_config") : whole;
}

// Without a list, they are spread evenly over all but the first and last few.
std::vector<int> read_target_layers(const Describer& describer) {
  const HfConfig& whole = describer.whole_config();
  if (whole.has("aux_hidden_state_layer_ids")) return whole.integers("aux_hidden_state_layer_ids");
  std::vector<int> layers = home_of(describer, "target_layer_ids").integers("target_layer_ids");
  if (layers.empty()) {
    const int depth = whole.integer("num_target_layers");
    const int gaps = describer.layers() - 1;
    for (int i = 0; i <= gaps; ++i) {
      layers.push_back(gaps == 0 ? depth / 2
                                 : static_cast<int>(std::nearbyint(1 + i * (depth - 4.0) / gaps)));
    }
  }
  for (int& layer : layers) layer = std::min(layer, kCount.maximum) + 1;
  return layers;
}

void describe_causality(Describer& describer, const std::string& kind) {
  const HfConfig& whole = describer.whole_config();
  for (const char* key : {"causal", "is_causal"}) {
    const HfConfig home = home_of(describer, key);
    if (home.has(key)) describer.set_boolean("attention.causal", home.boolean(key));
  }
  if (whole.boolean("sliding_window_non_causal", kind == "dflash2"))
    describer.set_boolean("attention.causal", false);
}

void describe_transition(Describer& describer, const std::string& kind) {
  for (const char* key :
       {"conv_kernel_size", "conv_group_size", "selector_rank", "selector_top_k", "markov_rank"}) {
    const HfConfig home = home_of(describer, key);
    if (home.has(key)) describer.set_integer(key, home.integer(key));
  }
  const HfConfig& whole = describer.whole_config();
  if (whole.string("markov_head_type", "vanilla") != "vanilla")
    whole.refuse("markov_head_type", "only vanilla is supported");
  const bool by_default = kind.empty() && names_architecture(whole, "DSpark") &&
                          !whole.has("aux_hidden_state_layer_ids");
  describer.set_boolean("sample_from_anchor", whole.boolean("sample_from_anchor", by_default));
}

}  // namespace

void describe_block(Describer& describer, int block_size, int mask_token,
                    const std::vector<int>& target_layers) {
  describer.set_integer("block_size", block_size);
  describer.set_integers(kTargetLayersKey, {target_layers.begin(), target_layers.end()});
  describer.description().metadata.set_integer(kMaskTokenKey, mask_token);
}

// DeepSeek-V4's own checkpoints are of the model, though they hold a DSpark drafter too.
bool recognizes(const HfConfig& config) {
  const std::string kind = config.string("speculators_model_type", "");
  if (!kind.empty()) return kind == "dflash" || kind == "dflash2" || kind == "dspark";
  return config.has("dflash_config") || names_architecture(config, "DFlash") ||
         (names_architecture(config, "DSpark") && !config.has("dspark_block_size"));
}

void describe(Describer& describer) {
  const HfConfig& whole = describer.whole_config();
  const std::string kind = whole.string("speculators_model_type", "");
  describe_drafter(describer);
  describe_block(describer, home_of(describer, "block_size").integer("block_size", 16),
                 home_of(describer, "mask_token_id").integer("mask_token_id"),
                 read_target_layers(describer));
  describe_causality(describer, kind);
  describe_transition(describer, kind);

  const std::pair<const char*, const char*> factors[] = {
      {"embedding_scale", "input_embedding_scale"},
      {"logit_scale", "output_multiplier"},
      {"final_logit_softcapping", "final_logit_softcapping"}};
  for (const auto& [key, hf_key] : factors) {
    if (const double value = home_of(describer, hf_key).real(hf_key, 0); value != 0)
      describer.set_real(key, value);
  }
  for (const char* key : {"attention_value_scale", "swa_window_size"}) {
    const HfConfig home = home_of(describer, key);
    if (home.has(key)) home.refuse(key, "it is not supported");
  }
  if (!whole.boolean("rope_is_neox_style", true))
    whole.refuse("rope_is_neox_style", "only true is supported");
}

}  // namespace hf2q::dflash
