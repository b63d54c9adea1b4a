#include "cli/model_scan.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/log.h"
#include "convert/plan.h"
#include "hub/gguf_names.h"
#include "hub/local_models.h"
#include "hub/ollama_store.h"
#include "loader/model_header.h"
#include "resolve/model_name.h"
#include "resolve/resolve_model.h"
#include "server/ids.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;
using server::ModelSource;

// A folder that is laid out as OWNER/NAME/FILE says where its files are from.
std::optional<hub::ModelReference> origin_of(const std::string& name) {
  const size_t owner_end = name.find('/');
  const size_t repo_end = owner_end == name.npos ? name.npos : name.find('/', owner_end + 1);
  if (repo_end == name.npos) return std::nullopt;
  return hub::ModelReference{.repo = name.substr(0, repo_end)};
}

// The id that a repository's name alone stands for: the quantization that was picked for it, or
// else the usual one, or else the latest conversion that had no options.
std::string default_id(const std::string& repo, const hub::ModelStore& store,
                       const std::vector<hub::LocalModel>& models) {
  const std::string start = repo + ":";
  for (const std::string& quant : {store.picked_quant({repo}).value_or(""), PlanOptions().recipe}) {
    if (std::ranges::count(models, start + quant, &hub::LocalModel::name) > 0) return start + quant;
  }
  for (const hub::LocalModel& model : models) {
    if (model.name.starts_with(start) && model.name.find('-', start.size()) == model.name.npos) {
      return model.name;
    }
  }
  return "";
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
  const auto add = [&](ModelSource source) {
    Seen& seen = look_at(source.path);
    if (seen.fault && !std::exchange(seen.warned, true)) {
      log::warning("leaving out {}: {}", source.path.string(), *seen.fault);
    }
    if (seen.fault || seen.plan.task == ModelTask::kDraft || !ids.insert(source.id).second) return;
    source.created = seen.time;
    source.plan = seen.plan;
    sources.push_back(std::move(source));
  };
  for (const std::string& name : hub::gguf_models_below(folder_)) {
    add({.id = hub::gguf_model_name(name),
         .aliases = {name},
         .origin = origin_of(name),
         .path = folder_ / name});
  }
  for (const hub::OllamaModel& model : hub::ollama_models_in(folder_)) {
    const bool is_new = explained_.insert(model.name).second;
    try {
      add({.id = model.name, .aliases = {model.short_name()}, .path = hub::gguf_of(model)});
      if (is_new) explain_modelfile(model);
    } catch (const InputError& error) {
      if (is_new) log::warning("{}", error.what());
    }
  }
  if (!store_) return sources;
  const std::vector<hub::LocalModel> stored = hub::local_models(*store_);
  for (const hub::LocalModel& model : stored) {
    ModelSource source{.id = model.name, .path = fs::absolute(model.path)};
    if (!model.repo.empty() && model.name == default_id(model.repo, *store_, stored)) {
      source.aliases = {model.repo};
    }
    add(std::move(source));
  }
  return sources;
}

server::LoadPlan ModelScan::inspect(const fs::path& path) {
  const Seen& seen = look_at(path);
  if (seen.fault) throw InputError("{}", *seen.fault);
  return seen.plan;
}

ModelScan::Seen& ModelScan::look_at(const fs::path& path) {
  std::vector<FileStamp> stamps;
  for (const std::string& part : hub::gguf_parts(path.string())) stamps.push_back(stamp_of(part));
  Seen& seen = seen_[path];
  if (stamps == seen.stamps) return seen;
  seen = {.stamps = std::move(stamps), .time = server::unix_time()};
  try {
    seen.plan = {.task = gguf_task(path), .bytes = gguf_bytes(path)};
  } catch (const std::exception& error) {
    seen.fault = error.what();
  }
  return seen;
}

ModelTask gguf_task(const fs::path& path) { return read_model_header(read_gguf(path)).task; }

}  // namespace hf2q
