// What a family uses to turn a checkpoint's config into a Description. GGUF keys here leave out the
// architecture's name.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "models/config/hf_config.h"
#include "models/description.h"

namespace hf2q {

using Renames = std::vector<std::pair<std::string, std::string>>;

// A checkpoint's names lose their "model." and "language_model." prefixes, and then have each first
// text replaced by the second. Those that start with an ignored prefix are left out.
SourceNamer source_namer(std::vector<std::string> ignored_prefixes, Renames renames);

class Describer {
 public:
  Describer(std::string_view architecture, const HfConfig& whole_config,
            const std::vector<std::string>& tensor_names);

  // The text model's part of the config.
  const HfConfig& config() const { return config_; }
  const HfConfig& whole_config() const { return whole_config_; }
  Description& description() { return description_; }

  int layers() const { return layers_; }

  // The config's own, or else the width shared among the heads.
  int head_dim() const;

  bool has_tensor_with(std::string_view part_of_name) const;

  // For a model type that GGUFs divide among architectures. It comes before any key is set.
  void choose_architecture(std::string_view architecture);

  // As `HfConfig::assume`, for `config()`.
  void assume(std::string_view defaults) { config_.assume(defaults); }

  // For each layer, 1 if the config's list gives it one of the `kinds`, and 0 for one of the
  // `others`. Empty if there is no list.
  std::vector<int64_t> layers_of_kind(std::string_view hf_key,
                                      const std::vector<std::string>& kinds,
                                      const std::vector<std::string>& others) const;

  // The layers that `layer_types` gives a sliding window, or without that list the usual ones.
  std::vector<int64_t> describe_sliding_layers(
      int window, const std::function<bool(int layer)>& usually_slides);

  // A hybrid model's GGUF marks the layers that are not attention by giving them no KV heads.
  void describe_attention_layers(std::vector<int64_t> has_attention);

  void set_integer(std::string_view key, int64_t value);
  void set_real(std::string_view key, double value);
  void set_boolean(std::string_view key, bool value);
  void set_string(std::string_view key, std::string value);
  void set_integers(std::string_view key, std::vector<int64_t> values,
                    ValueType type = ValueType::kI32);
  void set_reals(std::string_view key, std::vector<double> values);

  void copy_integer(std::string_view key, std::string_view hf_key);
  void copy_real(std::string_view key, std::string_view hf_key);

  // A checkpoint's tensor of integers, if it has that, replaces the values of a key that is set.
  void take_from_tensor(std::string_view key, std::string source_name);

  // Refuses a config that gives the key another value.
  void require(std::string_view hf_key, const std::string& value) const;
  void require_false(std::string_view hf_key) const;

  // Calls for an optional weight in every layer.
  void call_for(std::string_view weight);

  // The sizes that every decoder has, and the head unless it is tied.
  void describe_decoder(bool tied_by_default = false);

  // As `source_namer`. A decoder's renames are also its family's `renames`.
  void name_sources(std::vector<std::string> ignored_prefixes, Renames renames = {});

 private:
  std::string full(std::string_view key) const { return architecture_ + "." + std::string(key); }

  std::string architecture_;
  HfConfig whole_config_;
  HfConfig config_;
  int layers_;
  const std::vector<std::string>* tensor_names_;
  Description description_;
};

}  // namespace hf2q
