// Finds the tower of a checkpoint or a GGUF.
#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "models/vision/tower.h"

namespace hf2q {
namespace {

constexpr int kVersion = 1;  // of the keys under "clip.hf2q."

std::vector<TowerFamily> all_towers() {
  return {gemma4_tower(), gemma4_unified_tower(), qwen_tower(), smolvlm_tower()};
}

bool is_among(std::string_view name, const std::vector<std::string_view>& names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

TowerFamily tower_of_file(const Settings& settings) {
  if (settings.architecture() != kProjectorArchitecture) {
    throw InputError("it is a {} model, not a projector", settings.architecture());
  }
  if (settings.integer("hf2q.version", kCount, kVersion) > kVersion) {
    throw InputError("a later version of hf2q made it");
  }
  const std::string type =
      settings.string("vision.projector_type", settings.string("projector_type", ""));
  std::vector<std::string> known;
  for (const TowerFamily& tower : all_towers()) {
    if (tower.type == type) return tower;
    known.emplace_back(tower.type);
  }
  throw InputError("its type \"{}\" is not supported; these are: {}", type, join(known, ", "));
}

void describe_processor(const TowerFamily& tower, Describer& describer, const HfConfig& vision,
                        const Json& processor) {
  try {
    tower.describe_processor(describer, vision, HfConfig(processor));
  } catch (const InputError& error) {
    throw InputError("{}",
                     replace_all(error.what(), "config.json", "the image processor's config"));
  }
}

void check_suits(const TowerFamily& tower, const Settings& projector, const Settings& text_model) {
  if (!is_among(text_model.architecture(), tower.architectures)) {
    throw InputError("it is a {} projector, and the model is a {}", tower.type,
                     text_model.architecture());
  }
  const int width = projector.integer("vision.projection_dim", kSize);
  if (const int wanted = text_model.integer("embedding_length", kSize); width != wanted) {
    throw InputError("it makes rows of {} values, and the model takes {}", width, wanted);
  }
}

}  // namespace

std::optional<Description> describe_projector(const Json& json, const Json& processor,
                                              const std::vector<std::string>& tensor_names) {
  const HfConfig config(json);
  if (!config.has("vision_config")) return std::nullopt;
  for (const TowerFamily& tower : all_towers()) {
    if (!is_among(config.string("model_type"), tower.model_types)) continue;
    Describer describer(kProjectorArchitecture, config, tensor_names);
    if (!tensor_names.empty() && !describer.has_tensor_with(tower.tensor_prefixes[0])) break;
    describer.description().source_name =
        [prefixes = tower.tensor_prefixes](std::string_view name) -> std::optional<std::string> {
      consume_prefix(name, "model.");
      for (const std::string_view prefix : prefixes) {
        if (consume_prefix(name, prefix) && !name.ends_with("inv_freq")) return std::string(name);
      }
      return std::nullopt;
    };
    const HfConfig vision = config.child("vision_config");
    describer.set_integer("hf2q.version", kVersion);
    describer.set_string(tower.type_key, std::string(tower.type));
    describer.set_boolean("has_vision_encoder", true);
    describer.set_boolean("use_gelu", true);
    describer.copy_integer("vision.projection_dim", "hidden_size");
    tower.describe(describer, vision);
    describe_processor(tower, describer, vision, processor);
    return std::move(describer.description());
  }
  return std::nullopt;
}

bool is_projector(const Metadata& metadata) {
  return Settings(metadata).architecture() == kProjectorArchitecture;
}

void declare_projector_weights(const Metadata& metadata, WeightProvider& weights) {
  const Settings settings(metadata);
  StateLayout state;
  tower_of_file(settings).build(settings, Binder(weights, state));
}

Projector record_projector(const Metadata& metadata, WeightProvider& weights,
                           const Metadata& text_model) {
  const Settings settings(metadata);
  const TowerFamily family = tower_of_file(settings);
  check_suits(family, settings, Settings(text_model));
  StateLayout state;
  Tower tower = family.build(settings, Binder(weights, state));
  Projector& projector = tower.projector;
  projector.use = family.use(settings, Settings(text_model));

  GraphBuilder graph(std::move(state));
  const Value patches = graph.supplied(0, projector.layout.patch_values());
  tower.forward(patches,
                graph.supplied(patches.width, settings.integer("vision.embedding_length", kSize)));
  projector.graph = graph.finish();
  return std::move(projector);
}

}  // namespace hf2q
