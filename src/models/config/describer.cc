#include "models/config/describer.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "models/config/settings.h"

namespace hf2q {
namespace {

// The second is where `speculators` keeps the settings of a drafter's layers.
HfConfig text_part(const HfConfig& config) {
  for (const char* key : {"text_config", "transformer_layer_config"}) {
    if (config.has(key)) return config.child(key);
  }
  return config;
}

std::string_view layers_key(const HfConfig& config) {
  if (config.has("layers_block_type")) return "layers_block_type";
  return config.has("n_layer") ? "n_layer" : "num_hidden_layers";
}

// Nemotron-H's re-saved configs only list their layers.
int count_layers(const HfConfig& config) {
  const std::string_view key = layers_key(config);
  return key == "layers_block_type" ? static_cast<int>(config.strings(key).size())
                                    : config.integer(key);
}

}  // namespace

Describer::Describer(std::string_view architecture, const HfConfig& whole_config,
                     const std::vector<std::string>& tensor_names)
    : whole_config_(whole_config),
      config_(text_part(whole_config)),
      layers_(count_layers(config_)),
      tensor_names_(&tensor_names) {
  if (layers_ < kCount.minimum || layers_ > kCount.maximum) {
    config_.refuse(layers_key(config_), fmt::format("it must be from 1 to {}", kCount.maximum));
  }
  choose_architecture(architecture);
  name_sources({});
}

int Describer::head_dim() const {
  const int heads = std::max(config_.integer("num_attention_heads"), 1);
  const int head_dim = config_.integer("head_dim", config_.integer("hidden_size") / heads);
  if (head_dim > kCount.maximum) {
    config_.refuse("head_dim", fmt::format("a head may have at most {} channels", kCount.maximum));
  }
  return head_dim;
}

bool Describer::has_tensor_with(std::string_view part_of_name) const {
  return std::any_of(tensor_names_->begin(), tensor_names_->end(), [&](const std::string& name) {
    return name.find(part_of_name) != std::string::npos;
  });
}

void Describer::choose_architecture(std::string_view architecture) {
  architecture_ = architecture;
  description_.metadata.set_string("general.architecture", architecture_);
}

std::vector<int64_t> Describer::layers_of_kind(std::string_view hf_key,
                                               const std::vector<std::string>& kinds,
                                               const std::vector<std::string>& others) const {
  std::vector<int64_t> flags;
  for (const std::string& kind : config_.strings(hf_key)) {
    flags.push_back(std::ranges::count(kinds, kind));
    if (flags.back() == 0 && std::ranges::count(others, kind) == 0) {
      config_.refuse(
          hf_key, fmt::format("each must be one of {}, {}", join(kinds, ", "), join(others, ", ")));
    }
  }
  if (config_.has(hf_key) && std::ssize(flags) != layers_)
    config_.refuse(hf_key, "it must list every layer");
  return flags;
}

std::vector<int64_t> Describer::describe_sliding_layers(
    int window, const std::function<bool(int layer)>& usually_slides) {
  std::vector<int64_t> slides =
      layers_of_kind("layer_types", {"sliding_attention"}, {"full_attention"});
  for (auto layer = static_cast<int>(slides.size()); layer < layers_; ++layer)
    slides.push_back(usually_slides(layer));
  set_integer("attention.sliding_window", window);
  set_integers("attention.sliding_window_pattern", slides, ValueType::kBool);
  return slides;
}

void Describer::describe_attention_layers(std::vector<int64_t> has_attention) {
  const int kv_heads =
      config_.integer("num_key_value_heads", config_.integer("num_attention_heads"));
  for (int64_t& count : has_attention) count *= kv_heads;
  set_integers("attention.head_count_kv", std::move(has_attention));
}

void Describer::set_integer(std::string_view key, int64_t value) {
  description_.metadata.set_integer(full(key), value);
}

void Describer::set_real(std::string_view key, double value) {
  description_.metadata.set_real(full(key), value);
}

void Describer::set_boolean(std::string_view key, bool value) {
  description_.metadata.set_boolean(full(key), value);
}

void Describer::set_string(std::string_view key, std::string value) {
  description_.metadata.set_string(full(key), std::move(value));
}

void Describer::set_integers(std::string_view key, std::vector<int64_t> values, ValueType type) {
  description_.metadata.set_integers(full(key), std::move(values), type);
}

void Describer::set_reals(std::string_view key, std::vector<double> values) {
  description_.metadata.set_reals(full(key), std::move(values));
}

void Describer::copy_integer(std::string_view key, std::string_view hf_key) {
  set_integer(key, config_.integer(hf_key));
}

void Describer::copy_real(std::string_view key, std::string_view hf_key) {
  set_real(key, config_.real(hf_key));
}

void Describer::take_from_tensor(std::string_view key, std::string source_name) {
  description_.keys_in_tensors[std::move(source_name)] = full(key);
}

void Describer::require(std::string_view hf_key, const std::string& value) const {
  if (config_.string(hf_key, value) != value) {
    config_.refuse(hf_key, "only " + value + " is supported");
  }
}

void Describer::require_false(std::string_view hf_key) const {
  if (config_.boolean(hf_key, false)) config_.refuse(hf_key, "only false is supported");
}

void Describer::call_for(std::string_view weight) {
  for (int layer = 0; layer < layers_; ++layer) {
    description_.optional_weights.insert(fmt::format("blk.{}.{}", layer, weight));
  }
}

void Describer::describe_decoder(bool tied_by_default) {
  set_integer("block_count", layers_);
  copy_integer("vocab_size", "vocab_size");
  copy_integer("context_length", "max_position_embeddings");
  copy_integer("embedding_length", "hidden_size");
  const int heads = config_.integer("num_attention_heads");
  set_integer("attention.head_count", heads);
  set_integer("attention.head_count_kv", config_.integer("num_key_value_heads", heads));
  set_integer("attention.key_length", head_dim());
  set_integer("attention.value_length", head_dim());
  copy_real("attention.layer_norm_rms_epsilon", "rms_norm_eps");

  constexpr std::string_view kTied = "tie_word_embeddings";
  if (!whole_config_.boolean(kTied, config_.boolean(kTied, tied_by_default))) {
    description_.optional_weights.emplace(kOutputWeight);
  }
}

void Describer::name_sources(std::vector<std::string> ignored_prefixes, Renames renames) {
  description_.source_name = source_namer(std::move(ignored_prefixes), std::move(renames));
}

SourceNamer source_namer(std::vector<std::string> ignored_prefixes, Renames renames) {
  return [ignored = std::move(ignored_prefixes),
          renames = std::move(renames)](std::string_view name) -> std::optional<std::string> {
    while (consume_prefix(name, "model.") || consume_prefix(name, "language_model.")) continue;
    if (name.ends_with("rotary_emb.inv_freq")) return std::nullopt;
    for (const std::string& prefix : ignored) {
      if (name.starts_with(prefix)) return std::nullopt;
    }
    // With a dot on each side, a rename can ask for whole parts of the name.
    std::string dotted = "." + std::string(name) + ".";
    for (const auto& [from, to] : renames) dotted = replace_all(std::move(dotted), from, to);
    return dotted.substr(1, dotted.size() - 2);
  };
}

}  // namespace hf2q
