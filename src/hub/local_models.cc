#include "hub/local_models.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "base/url_text.h"
#include "hub/cache.h"
#include "hub/gguf_names.h"
#include "hub/hosted_gguf.h"
#include "hub/settings.h"

namespace hf2q::hub {
namespace {

namespace fs = std::filesystem;

// As "owner/name:q4_k_m" where the last word of the file's name tells it from the others, and else
// as its URL.
std::string name_of_download(const ModelReference& file, const std::vector<std::string>& names) {
  const std::string stem = gguf_model_name(file.file);
  const std::string quant = ascii_lower(stem.substr(stem.find_last_of("-./") + 1));
  const bool is_main = file.revision == ModelReference().revision;
  if (quant.find_first_of("0123456789") != quant.npos &&
      gguf_models_with_quant(names, quant) == std::vector{file.file}) {
    return fmt::format("{}{}:{}", file.repo, is_main ? "" : "@" + file.revision, quant);
  }
  return fmt::format("hf.co/{}/blob/{}/{}", file.repo, file.revision,
                     percent_encode(file.file, "/"));
}

void add_downloads(const Cache& cache, const std::string& repo, std::vector<LocalModel>& models) {
  const std::string usual = ModelReference().revision;
  const std::optional<std::string> main = read_ref(cache.refs(), usual);
  std::error_code absent;
  for (const fs::path& snapshot : fs::directory_iterator(cache.folder() / "snapshots", absent)) {
    const std::string commit = snapshot.filename().string();
    const std::vector<std::string> names = files_in_snapshot(snapshot);
    for (const std::string& file : main_gguf_models(names)) {
      const ModelReference reference{repo, commit == main ? usual : commit, "", file};
      models.push_back({name_of_download(reference, names), repo, snapshot / file, true});
    }
  }
}

}  // namespace

std::vector<LocalModel> local_models(const ModelStore& store) {
  std::vector<LocalModel> models;
  for (const StoredModel& model : store.list())
    models.push_back({model.id, model.repo, model.path});
  fs::path cache;
  try {
    cache = cache_from_environment();
  } catch (const Error&) {
    return models;  // a service may have a store, but no home folder
  }
  for (const std::string& repo : store.repositories())
    add_downloads(Cache(cache, repo), repo, models);
  return models;
}

std::vector<LocalModel> local_models_named(const ModelStore& store, const std::string& name) {
  const std::optional<ModelReference> wanted = parse_model_reference(name);
  std::vector<LocalModel> exact;
  std::vector<LocalModel> of_repository;
  for (const LocalModel& model : local_models(store)) {
    if (ascii_lower(model.name) == ascii_lower(name) ||
        (wanted && !model.repo.empty() && parse_model_reference(model.name) == wanted)) {
      exact.push_back(model);
    } else if (wanted && *wanted == ModelReference{wanted->repo} &&
               ascii_lower(model.repo) == ascii_lower(wanted->repo)) {
      of_repository.push_back(model);
    }
  }
  return exact.empty() ? of_repository : exact;
}

uint64_t remove_local_model(const ModelStore& store, const LocalModel& model) {
  uint64_t freed = 0;
  if (model.is_download) {
    const Cache cache(cache_from_environment(), model.repo);
    const auto finders = {projector_in_snapshot, drafter_in_snapshot};
    std::vector<std::optional<fs::path>> companions;
    for (const auto find : finders) companions.push_back(find(model.path));
    for (const std::string& part : gguf_parts(model.path.string())) freed += cache.remove(part);
    for (const std::optional<fs::path>& companion : companions) {
      const auto uses_it = [&](const LocalModel& other) {
        return other.is_download && std::ranges::any_of(finders, [&](auto find) {
                 return find(other.path) == companion;
               });
      };
      if (companion && std::ranges::none_of(local_models(store), uses_it))
        freed += cache.remove(*companion);
    }
  } else {
    for (const fs::path& file : files_of({model.name, model.repo, model.path})) {
      if (fs::is_regular_file(fs::symlink_status(file))) freed += fs::file_size(file);
      fs::remove_all(file);
    }
  }
  if (!model.repo.empty()) store.forget_pick_of(model.repo, model.name);
  return freed;
}

}  // namespace hf2q::hub
