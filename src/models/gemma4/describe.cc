#include "models/gemma4/describe.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/error.h"
#include "models/config/hf_rope.h"
#include "models/config/settings.h"

namespace hf2q::gemma4 {
namespace {

// 1 for each sliding layer, and 0 for each global one.
std::vector<int64_t> sliding_pattern(const Describer& describer) {
  const HfConfig& config = describer.config();
  std::vector<int64_t> sliding;
  for (const std::string& kind : config.strings("layer_types")) {
    if (kind != "sliding_attention" && kind != "full_attention") {
      config.refuse("layer_types", "each must be sliding_attention or full_attention");
    }
    sliding.push_back(kind == "sliding_attention" ? 1 : 0);
  }
  if (std::ssize(sliding) != describer.layers() || sliding.back() == 1) {
    config.refuse("layer_types", "it must list every layer, and end with full_attention");
  }
  return sliding;
}

struct GlobalHeads {
  int head_dim;
  int kv_heads;

  auto operator<=>(const GlobalHeads&) const = default;
};

// Published configs have keys for the global layers. Re-saved ones override each such layer.
GlobalHeads global_heads(const Describer& describer, const std::vector<int64_t>& sliding) {
  const HfConfig& config = describer.config();
  const int kv_heads = config.integer("num_key_value_heads");
  if (!config.has("per_layer_config")) {
    const bool own_count = config.boolean("attention_k_eq_v", false);
    return {config.integer("global_head_dim", 512),
            own_count ? config.integer("num_global_key_value_heads", kv_heads) : kv_heads};
  }
  const HfConfig overrides = config.child("per_layer_config");
  std::vector<GlobalHeads> heads(sliding.size(), {describer.head_dim(), kv_heads});
  for (const std::string& key : overrides.keys()) {
    const size_t layer = std::strtoul(key.c_str(), nullptr, 10);
    if (layer >= sliding.size() || sliding[layer] == 1) {
      overrides.refuse(key, "only global layers may have settings of their own");
    }
    heads[layer] = {overrides.child(key).integer("head_dim", describer.head_dim()),
                    overrides.child(key).integer("num_key_value_heads", kv_heads)};
  }
  for (size_t layer = 0; layer < heads.size(); ++layer) {
    if (sliding[layer] == 0 && heads[layer] != heads.back()) {
      config.refuse("per_layer_config", "the global layers must be alike");
    }
  }
  return heads.back();
}

// llama.cpp wants an array only where the layers differ.
void set_for_each_layer(Describer& describer, std::string_view key, std::vector<int64_t> values) {
  if (std::set(values.begin(), values.end()).size() == 1) {
    describer.set_integer(key, values[0]);
  } else {
    describer.set_integers(key, std::move(values));
  }
}

// The global layers' "proportional" RoPE spaces its frequencies over the whole head, but turns only
// the first pairs. A GGUF stops the others with a huge divisor.
void describe_ropes(Describer& describer, int global_head_dim) {
  const HfRope local(describer.config(), 1e4, "sliding_attention");
  const HfRope global(describer.config(), 1e6, "full_attention");
  if (local.type != "default" || local.turning_share != 1) local.refuse_type("default, and whole");
  if (global.type != "proportional") global.refuse_type("proportional");
  if (global_head_dim > kCount.maximum)
    throw InputError("config.json: the global heads are too wide");
  describer.set_real("rope.freq_base", global.base);
  describer.set_real("rope.freq_base_swa", local.base);
  describer.set_integer("rope.dimension_count", global_head_dim);
  describer.set_integer("rope.dimension_count_swa", describer.head_dim());

  std::vector<float> divisors(static_cast<int>(global.turning_share * global_head_dim / 2),
                              static_cast<float>(global.parameters.real("factor", 1)));
  divisors.resize(global_head_dim / 2, 1e30F);
  describer.description().computed_weights["rope_freqs.weight"] = divisors;
}

void describe_attention(Describer& describer) {
  const HfConfig& config = describer.config();
  const std::vector<int64_t> sliding = sliding_pattern(describer);
  const GlobalHeads global = global_heads(describer, sliding);
  std::vector<int64_t> kv_heads;
  for (const int64_t slides : sliding) {
    kv_heads.push_back(slides == 1 ? config.integer("num_key_value_heads") : global.kv_heads);
  }
  set_for_each_layer(describer, "attention.head_count_kv", kv_heads);
  describer.set_integers("attention.sliding_window_pattern", sliding, ValueType::kBool);
  describer.copy_integer("attention.sliding_window", "sliding_window");
  describer.set_integer("attention.key_length", global.head_dim);
  describer.set_integer("attention.value_length", global.head_dim);
  describer.set_integer("attention.key_length_swa", describer.head_dim());
  describer.set_integer("attention.value_length_swa", describer.head_dim());
  describe_ropes(describer, global.head_dim);
  if (!config.boolean("attention_k_eq_v", false)) describer.call_for("attn_v.weight");
  describer.require("use_bidirectional_attention", "vision");
}

}  // namespace

void describe(Describer& describer) {
  const HfConfig& config = describer.config();
  // The 12B has no per-layer inputs, and its config no key for them.
  if (config.string("model_type", "").starts_with("gemma4_unified"))
    describer.assume(R"({"hidden_size_per_layer_input": 0})");
  describer.describe_decoder(/*tied_by_default=*/true);
  describer.require("hidden_activation", "gelu_pytorch_tanh");
  describer.name_sources(
      {"vision_tower.", "audio_tower.", "embed_vision.", "embed_audio.", "vision_embedder."});
  describer.description().end_markers = {"<eos>", "<turn|>", "<|tool_response>"};
  describe_attention(describer);

  const int shared_layers = config.integer("num_kv_shared_layers", 0);
  describer.set_integer("attention.shared_kv_layers", shared_layers);
  std::vector<int64_t> hidden(describer.layers(), config.integer("intermediate_size"));
  if (config.boolean("use_double_wide_mlp", false)) {
    std::for_each(hidden.end() - std::min(shared_layers, describer.layers()), hidden.end(),
                  [](int64_t& size) { size *= 2; });
  }
  set_for_each_layer(describer, "feed_forward_length", hidden);

  describer.copy_integer("embedding_length_per_layer_input", "hidden_size_per_layer_input");
  if (config.has("final_logit_softcapping")) {
    describer.copy_real("final_logit_softcapping", "final_logit_softcapping");
  }
  if (config.boolean("enable_moe_block", false)) {
    describer.copy_integer("expert_count", "num_experts");
    describer.copy_integer("expert_used_count", "top_k_experts");
    describer.copy_integer("expert_feed_forward_length", "moe_intermediate_size");
    if (!describer.has_tensor_with(".experts.0.")) describer.call_for("ffn_gate_up_exps.weight");
  }
}

}  // namespace hf2q::gemma4
