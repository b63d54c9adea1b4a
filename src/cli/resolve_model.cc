#include "cli/resolve_model.h"

#include "base/error.h"
#include "base/log.h"
#include "base/strings.h"
#include "base/system.h"
#include "cli/conversion.h"
#include "cli/model_scan.h"
#include "cli/pick_quant.h"
#include "hub/model_files.h"
#include "hub/model_store.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

bool is_within_budget(const fs::path& gguf, const EngineFlags& flags) {
  return flags.weight_budget.empty() || gguf_bytes(gguf) <= parse_bytes(flags.weight_budget);
}

fs::path resolve_path(const fs::path& path, const Conversion& job) {
  if (!fs::is_directory(path)) return path;
  const fs::path stored = hub::ModelStore(job.global.state_root).path_for(path, job.plan.recipe);
  return fs::exists(stored) ? stored : convert_local(path, job);
}

fs::path resolve_repository(const hub::ModelReference& reference, Conversion job,
                            const EngineFlags& flags) {
  const hub::ModelStore store(job.global.state_root);
  std::string& quant = job.plan.recipe;
  const bool is_open = reference.quant.empty() && reference.file.empty();
  // A pick stands until a budget is given, so that a busy machine does not start a new download.
  const std::optional<std::string> picked = is_open ? store.picked_quant(reference) : std::nullopt;
  const bool keeps_pick = picked && flags.weight_budget.empty();
  if (!reference.quant.empty()) quant = reference.quant;
  if (keeps_pick && *picked != quant) {
    log::info("using {}, which was picked to fit; add :QUANT to the name for another", *picked);
    quant = *picked;
  }
  const std::optional<fs::path> stored = store.find(reference, quant);
  if (stored && (!is_open || is_within_budget(*stored, flags))) {
    if (picked && *picked != quant) store.remember_use(reference, quant);
    return *stored;
  }

  hub::Repository repository(reference);
  store.remember_use(reference, "");  // so that `hf2q cache` finds a download that is cut off
  if (is_open && !keeps_pick) quant = pick_quant(repository, flags);
  std::optional<fs::path> path = store.find(reference, quant);
  if (!path) path = hub::download_hosted_gguf(repository, quant);
  if (!path) path = convert_repository(repository, job);
  if (is_open) store.remember_use(reference, quant);
  return *path;
}

}  // namespace

fs::path resolve_model(const std::string& model, const EngineFlags& flags,
                       const GlobalOptions& global) {
  const ModelLocation location = locate_model(model);
  const auto threads = static_cast<int>(flags.threads.value_or(default_thread_count()));
  const Conversion job{.global = global, .convert = {.threads = threads}, .device = flags.device};
  const auto* local = std::get_if<fs::path>(&location);
  fs::path path = local ? resolve_path(*local, job)
                        : resolve_repository(std::get<hub::ModelReference>(location), job, flags);
  if (!is_within_budget(path, flags)) {
    throw Error("{} takes {}, which is more than --weight-budget", path.string(),
                format_bytes(gguf_bytes(path)));
  }
  return path;
}

}  // namespace hf2q
