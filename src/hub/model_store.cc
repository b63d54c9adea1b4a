#include "hub/model_store.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/atomic_file.h"
#include "base/digest.h"
#include "base/files.h"
#include "base/log.h"
#include "base/part_name.h"
#include "base/strings.h"
#include "hub/cache.h"
#include "hub/gguf_names.h"
#include "hub/settings.h"

namespace hf2q::hub {
namespace {

namespace fs = std::filesystem;

constexpr size_t kFingerprintDigits = 16;

std::string file_name(const fs::path& model, std::string_view quant) {
  std::string name = fmt::format("{}-{}.gguf", model.filename().string(), ascii_lower(quant));
  require_relative_name(name, "the model's name");
  return name;
}

std::optional<std::string> read_pick(const fs::path& path) {
  std::error_code absent;
  if (!fs::is_regular_file(path, absent)) return std::nullopt;
  return std::string(trim(read_text_file(path)));
}

// `name` is OWNER/NAME/COMMIT/NAME-QUANT.gguf, below `hub`.
std::optional<StoredModel> stored_repository(const fs::path& hub, const fs::path& name) {
  const fs::path repo = name.parent_path().parent_path();
  const std::string commit = name.parent_path().filename().string();
  const std::string model = gguf_model_name(name.filename().string());
  std::string_view quant = model;
  if (!is_commit(commit) || !consume_prefix(quant, repo.filename().string() + "-")) {
    return std::nullopt;
  }
  const bool is_main = read_ref(hub / repo / "refs", ModelReference().revision) == commit;
  return StoredModel{fmt::format("{}{}:{}", repo.string(), is_main ? "" : "@" + commit, quant),
                     repo.string(), hub / name};
}

}  // namespace

std::string fingerprint(const fs::path& folder) {
  std::set<std::string> lines;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
  for (; entry != fs::recursive_directory_iterator(); ++entry) {
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (hidden || entry.depth() > 0) entry.disable_recursion_pending();
    const bool is_output = entry->path().filename().string().find(".gguf") != std::string::npos;
    if (hidden || !entry->is_regular_file() || is_output) continue;
    const auto changed = static_cast<int64_t>(entry->last_write_time().time_since_epoch().count());
    lines.insert(fmt::format("{} {} {}\n", entry->path().string(), entry->file_size(), changed));
  }
  Digest digest = Digest::sha256();
  for (const std::string& line : lines) digest.add(line);
  return digest.finish().substr(0, kFingerprintDigits);
}

std::vector<fs::path> files_of(const StoredModel& model) {
  const std::string stem = gguf_model_name(model.path.filename().string());
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(model.path.parent_path())) {
    const std::string name = entry.path().filename().string();
    std::string_view rest = name;
    if (!consume_prefix(rest, stem) || is_partial_file(name)) continue;
    const std::optional<PartName> part = parse_part_name(name);
    if (rest.starts_with('.') || rest.starts_with("-mmproj.") || rest.starts_with("-drafter.") ||
        (part && part->stem == stem)) {
      files.push_back(entry.path());
    }
  }
  return files;
}

fs::path data_folder(const fs::path& state_root) {
  return state_root.empty() ? xdg_folder("XDG_DATA_HOME", ".local/share") / "hf2q" : state_root;
}

ModelStore::ModelStore(const fs::path& state_root) : root_(data_folder(state_root) / "models/v1") {}

fs::path ModelStore::path_for(const ModelReference& reference, std::string_view commit,
                              std::string_view quant) const {
  return root_ / "hub" / reference.repo / commit / file_name(reference.repo, quant);
}

fs::path ModelStore::path_for(const fs::path& checkpoint, std::string_view quant) const {
  const fs::path folder = fs::canonical(checkpoint);
  return root_ / "local" / fingerprint(folder) / file_name(folder, quant);
}

void ModelStore::remember(const ModelReference& reference, std::string_view commit) const {
  write_ref(root_ / "hub" / reference.repo / "refs", reference.revision, commit);
}

std::optional<fs::path> ModelStore::find(const ModelReference& reference,
                                         std::string_view quant) const {
  const std::optional<std::string> commit =
      read_ref(root_ / "hub" / reference.repo / "refs", reference.revision);
  if (!commit || !reference.file.empty()) return std::nullopt;
  fs::path path = path_for(reference, *commit, quant);
  if (!fs::exists(path)) return std::nullopt;
  return path;
}

std::vector<StoredModel> ModelStore::list() const {
  std::multimap<fs::file_time_type, StoredModel, std::greater<>> by_time;
  const auto add = [&](const StoredModel& model) {
    if (model.path.filename().string().ends_with("-drafter.gguf")) return;
    std::error_code gone;
    by_time.emplace(fs::last_write_time(model.path, gone), model);
  };
  for (const std::string& name : gguf_models_below(root_ / "hub")) {
    if (const auto model = stored_repository(root_ / "hub", name)) add(*model);
  }
  for (const std::string& name : gguf_models_below(root_ / "local")) {
    add({.id = gguf_model_name(fs::path(name).filename().string()),
         .path = root_ / "local" / name});
  }
  std::vector<StoredModel> models;
  models.reserve(by_time.size());
  for (auto& [time, model] : by_time) models.push_back(std::move(model));
  return models;
}

std::vector<fs::path> ModelStore::unfinished_files() const {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root_, absent)) {
    if (is_abandoned_file(entry.path())) files.push_back(entry.path());
  }
  return files;
}

// A hosted GGUF runs even where the store cannot be written.
void ModelStore::remember_use(const ModelReference& reference, std::string_view quant) const {
  const fs::path picks = root_ / "hub" / reference.repo / "picks";
  try {
    fs::create_directories(picks);
    if (!quant.empty() && picked_quant(reference) != quant) {
      write_file_atomically(picks / reference.revision, quant);
    }
  } catch (const std::runtime_error& error) {
    log::warning("the model store will not remember {}: {}", reference.repo, error.what());
  }
}

std::optional<std::string> ModelStore::picked_quant(const ModelReference& reference) const {
  require_relative_name(reference.revision, "the revision");
  return read_pick(root_ / "hub" / reference.repo / "picks" / reference.revision);
}

void ModelStore::remember_folder_pick(const fs::path& checkpoint, std::string_view quant) const {
  if (folder_pick(checkpoint) == quant) return;
  write_file_atomically(root_ / "local" / fingerprint(fs::canonical(checkpoint)) / "pick", quant);
}

std::optional<std::string> ModelStore::folder_pick(const fs::path& checkpoint) const {
  return read_pick(root_ / "local" / fingerprint(fs::canonical(checkpoint)) / "pick");
}

void ModelStore::forget_pick_of(const std::string& repo, std::string_view id) const {
  if (const std::optional<std::string> pick = picked_quant({repo})) {
    if (!(id.empty() || id.ends_with(":" + *pick)) || find({repo}, *pick)) return;
  }
  fs::remove_all(root_ / "hub" / repo / "picks");
}

std::vector<std::string> ModelStore::repositories() const {
  std::set<std::string> repos;
  std::error_code absent;
  for (const fs::directory_entry& owner : fs::directory_iterator(root_ / "hub", absent)) {
    for (const fs::directory_entry& name : fs::directory_iterator(owner.path(), absent)) {
      if (name.is_directory()) repos.insert(name.path().lexically_relative(root_ / "hub").string());
    }
  }
  return {repos.begin(), repos.end()};
}

}  // namespace hf2q::hub
