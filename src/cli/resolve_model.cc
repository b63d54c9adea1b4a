#include "cli/resolve_model.h"

#include "base/system.h"
#include "cli/conversion.h"
#include "hub/model_files.h"
#include "hub/model_store.h"

namespace hf2q {

std::filesystem::path resolve_model(const std::string& model, const GlobalOptions& global) {
  const ModelLocation location = locate_model(model);
  Conversion job{.global = global, .convert = {.threads = default_thread_count()}};

  if (const auto* path = std::get_if<std::filesystem::path>(&location)) {
    if (!std::filesystem::is_directory(*path)) return *path;
    const auto stored = hub::ModelStore(global.state_root).path_for(*path, job.plan.recipe);
    return std::filesystem::exists(stored) ? stored : convert_local(*path, job);
  }

  const auto& reference = std::get<hub::ModelReference>(location);
  if (!reference.quant.empty()) job.plan.recipe = reference.quant;
  const hub::ModelStore store(global.state_root);
  if (auto stored = store.find(reference, job.plan.recipe)) return *stored;
  hub::Repository repository(reference);
  if (auto hosted = hub::download_hosted_gguf(repository, job.plan.recipe)) return *hosted;
  return convert_repository(repository, job);
}

}  // namespace hf2q
