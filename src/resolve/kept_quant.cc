#include "resolve/kept_quant.h"

#include <algorithm>

#include "base/log.h"

namespace hf2q {

std::optional<std::string> kept_quant(const hub::ModelStore& store, const ModelLocation& model) {
  const std::string usual(kDefaultRecipe);
  if (const auto* folder = std::get_if<std::filesystem::path>(&model)) {
    if (auto picked = store.folder_pick(*folder)) return picked;
    return exists(store.path_for(*folder, usual)) ? std::optional(usual) : std::nullopt;
  }
  const auto& reference = std::get<hub::ModelReference>(model);
  if (auto picked = store.picked_quant(reference)) return picked;
  // Of any commit: most pushes change no weight.
  const bool is_stored = std::ranges::any_of(store.list(), [&](const hub::StoredModel& stored) {
    return stored.repo == reference.repo && stored.id.ends_with(":" + usual);
  });
  return is_stored ? std::optional(usual) : std::nullopt;
}

void explain_kept_quant(const std::string& quant, const ModelHeader& model) {
  const std::string_view fresh = default_recipe(model.task, model.weights);
  if (model.task == ModelTask::kGenerate || quant == fresh) return;
  log::warning(
      "keeping to {0}, as before, so that results stay the same; {1} is more exact: ask for it by "
      "name, or make it the default by deleting {0} with `hf2q cache clear`, and then index again",
      quant, fresh);
}

}  // namespace hf2q
