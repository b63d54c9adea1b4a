#include "cli/model_scan.h"

#include <set>

#include "base/error.h"
#include "base/log.h"
#include "convert/plan.h"
#include "engine/file_weights.h"
#include "hub/gguf_names.h"
#include "server/ids.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;
using server::ModelSource;

// Changes when any part is written, comes or goes.
std::string stamp_of(const fs::path& path) {
  std::string stamp;
  for (const std::string& part : hub::gguf_parts(path.string())) {
    std::error_code missing;
    const auto time = fs::last_write_time(part, missing).time_since_epoch().count();
    stamp += fmt::format("{} {} ", fs::file_size(part, missing), static_cast<int64_t>(time));
  }
  return stamp;
}

}  // namespace

// Paths are absolute, so that none can be mistaken for a repository's name.
ModelScan::ModelScan(const fs::path& folder, std::optional<hub::ModelStore> store)
    : folder_(folder.empty() ? folder : fs::absolute(folder)), store_(std::move(store)) {
  if (!folder_.empty() && !fs::is_directory(folder_)) {
    throw InputError("--model-dir {} is not a folder", folder.string());
  }
}

std::vector<ModelSource> ModelScan::find() {
  std::vector<ModelSource> sources;
  std::set<std::string> ids;
  const auto add = [&](const fs::path& path, const std::string& id,
                       std::vector<std::string> aliases) {
    std::optional<ModelSource> source = inspect(fs::absolute(path));
    if (!source || !ids.insert(id).second) return;
    source->id = id;
    source->aliases = std::move(aliases);
    sources.push_back(std::move(*source));
  };
  for (const std::string& name : hub::gguf_models_below(folder_)) {
    add(folder_ / name, hub::gguf_model_name(name), {name});
  }
  if (!store_) return sources;
  for (const hub::StoredModel& stored : store_->list()) {
    const auto picked = stored.repo.empty() ? std::nullopt : store_->picked_quant({stored.repo});
    const bool is_default = stored.id == stored.repo + ":" + picked.value_or(PlanOptions().recipe);
    add(stored.path, stored.id, is_default ? std::vector{stored.repo} : std::vector<std::string>());
  }
  return sources;
}

std::optional<ModelSource> ModelScan::inspect(const fs::path& path) {
  Seen& seen = seen_[path];
  const std::string stamp = stamp_of(path);
  if (stamp == seen.stamp) return seen.source;
  seen = {.stamp = stamp};
  try {
    seen.source = {.task = gguf_task(path),
                   .path = path,
                   .bytes = gguf_bytes(path),
                   .created = server::unix_time()};
  } catch (const std::exception& error) {
    log::warning("leaving out {}: {}", path.string(), error.what());
  }
  return seen.source;
}

ModelTask gguf_task(const fs::path& path) {
  const GgufFile file = read_gguf(path);
  FileWeights weights(file);
  return declare_weights(file.metadata, weights).task;
}

uint64_t gguf_bytes(const fs::path& path) {
  uint64_t bytes = 0;
  for (const std::string& part : hub::gguf_parts(path.string())) bytes += InputFile(part).size();
  return bytes;
}

}  // namespace hf2q
