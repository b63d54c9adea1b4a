// `hf2q cache`: what the model store and its downloads take on disk, and freeing it.
#include <memory>
#include <set>

#include "base/error.h"
#include "base/log.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "cli/commands/commands.h"
#include "cli/report.h"
#include "hub/cache.h"
#include "hub/model_store.h"
#include "hub/settings.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string> kActions = {"list", "size", "clear"};

struct CacheFlags {
  std::string action;
  std::string model;
  std::string quant;
  bool downloads = false;
  bool all = false;
  bool yes = false;
  bool json = false;
};

// A conversion in the store, or all that the Hub cache holds of a repository.
struct CacheItem {
  std::string id;
  std::string repo;
  bool is_download = false;
  fs::path path;
  std::vector<fs::path> files;  // or folders
  std::set<fs::path> shared;    // blobs that other repositories may link to as well
  uint64_t own_bytes = 0;
};

// Links are not followed, so a blob counts once.
uint64_t bytes_below(const fs::path& path) {
  std::error_code gone;
  const fs::file_status status = fs::symlink_status(path, gone);
  if (fs::is_regular_file(status)) return fs::file_size(path);
  uint64_t bytes = 0;
  if (fs::is_directory(status)) {
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      bytes += bytes_below(entry.path());
    }
  }
  return bytes;
}

std::vector<CacheItem> all_items(const hub::ModelStore& store) {
  std::vector<CacheItem> items;
  for (const hub::StoredModel& model : store.list()) {
    items.push_back({model.id, model.repo, false, model.path, hub::files_of(model)});
  }
  for (const fs::path& partial : store.unfinished_files()) {
    items.push_back({.id = partial.filename().string(), .path = partial, .files = {partial}});
  }
  const fs::path hub_cache = hub::cache_from_environment();
  for (const std::string& repo : store.repositories()) {
    const fs::path folder = hub::Cache(hub_cache, repo).folder();
    if (fs::exists(folder)) {
      items.push_back({repo, repo, true, folder, {folder}, hub::shared_blobs_of(folder)});
    }
  }
  for (CacheItem& item : items) {
    for (const fs::path& file : item.files) item.own_bytes += bytes_below(file);
  }
  return items;
}

std::vector<CacheItem> chosen_items(std::vector<CacheItem> items, const CacheFlags& flags) {
  std::vector<std::string> names;
  for (const CacheItem& item : items) names.insert(names.end(), {item.repo, item.id});
  const std::string model = ascii_lower(flags.model);
  const std::string quant = ascii_lower(flags.quant);
  std::erase_if(items, [&](const CacheItem& item) {
    const bool is_named = ascii_lower(item.id) == model || ascii_lower(item.repo) == model;
    const bool has_quant =
        !item.is_download && item.id.ends_with((item.repo.empty() ? "-" : ":") + quant);
    return (!model.empty() && !is_named) || (!quant.empty() && !has_quant) ||
           (flags.downloads && !item.is_download);
  });
  if (items.empty() && !(model.empty() && quant.empty())) {
    const std::string guess = quant.empty() && !flags.downloads ? did_you_mean(model, names) : "";
    throw InputError("nothing in the cache matches {}{}", trim(flags.model + " " + flags.quant),
                     guess.empty() ? "; see `hf2q cache list`" : guess);
  }
  return items;
}

// A shared blob counts once.
uint64_t bytes_of(const std::vector<CacheItem>& items, bool downloads) {
  uint64_t bytes = 0;
  std::set<fs::path> shared;
  for (const CacheItem& item : items) {
    if (item.is_download != downloads) continue;
    bytes += item.own_bytes;
    shared.insert(item.shared.begin(), item.shared.end());
  }
  for (const fs::path& blob : shared) bytes += bytes_below(blob);
  return bytes;
}

void print_items(const std::vector<CacheItem>& items, bool json) {
  std::vector<Report> rows;
  for (const CacheItem& item : items) {
    Report& row = rows.emplace_back();
    row.text("id", item.id);
    row.text("kind", item.is_download ? "download" : "conversion");
    row.bytes("bytes", bytes_of({item}, item.is_download));
    row.text("path", item.path.string());
  }
  Report::print_rows(rows, json);
}

void print_size(const std::vector<CacheItem>& items, bool json) {
  Report report;
  report.bytes("conversion_bytes", bytes_of(items, false));
  report.bytes("download_bytes", bytes_of(items, true));
  report.bytes("total_bytes", bytes_of(items, false) + bytes_of(items, true));
  report.print(json);
}

// Returns the bytes freed.
uint64_t remove_item(const CacheItem& item) {
  for (const fs::path& file : item.files) fs::remove_all(file);
  uint64_t freed = item.own_bytes;
  for (const fs::path& blob : item.shared) {
    freed += hub::remove_if_unused(item.path.parent_path(), blob);
  }
  return freed;
}

// Other programs share the Hub cache, so a download goes only when that is asked for.
void clear(std::vector<CacheItem> items, const CacheFlags& flags, const hub::ModelStore& store) {
  const uint64_t downloaded = bytes_of(items, true);
  std::erase_if(items, [&](const CacheItem& item) { return item.is_download != flags.downloads; });
  const uint64_t listed = bytes_of(items, flags.downloads);
  print_items(items, flags.json);
  if (flags.model.empty() && !flags.yes && !items.empty()) {
    throw UsageError("add --yes to delete these, and free {}", format_bytes(listed));
  }
  uint64_t freed = 0;
  for (const CacheItem& item : items) {
    freed += remove_item(item);
    if (!item.repo.empty()) store.forget_pick_of(item.repo, item.is_download ? "" : item.id);
  }
  log::info("freed {}", format_bytes(freed));
  if (freed < listed) {
    log::info("{} stay, since other repositories share them", format_bytes(listed - freed));
  }
  if (!flags.downloads && downloaded > 0) {
    log::info("{} of downloads stay in the Hub cache; --downloads deletes those",
              format_bytes(downloaded));
  }
}

void check(const CacheFlags& flags) {
  choice_of("hf2q cache", flags.action, kActions);
  if (flags.downloads && !flags.quant.empty())
    throw UsageError("--quant is for conversions, not --downloads");
  if (flags.action != "clear") {
    if (flags.all || flags.yes) throw UsageError("--all and --yes are for `hf2q cache clear`");
  } else if (flags.all == !(flags.model.empty() && flags.quant.empty())) {
    throw UsageError("say what to clear: either --all, or --model and --quant");
  }
}

void run_cache(const CacheFlags& flags, const GlobalOptions& global) {
  check(flags);
  const hub::ModelStore store(global.state_root);
  const std::vector<CacheItem> items = chosen_items(all_items(store), flags);
  if (flags.action == "clear") return clear(items, flags, store);
  if (flags.action == "size") return print_size(items, flags.json);
  if (items.empty()) log::info("the cache is empty");
  print_items(items, flags.json);
}

}  // namespace

Command cache_command() {
  const auto flags = std::make_shared<CacheFlags>();
  return {.name = "cache",
          .summary = "List, measure or delete converted and downloaded models",
          .example = "hf2q cache list",
          .flags = {{.names = "ACTION",
                     .help = "list, size or clear",
                     .target = &flags->action,
                     .words = kActions},
                    {"--model", "Only this repository, or this id from the list", &flags->model},
                    {"--quant", "Only conversions with this recipe", &flags->quant},
                    {"--downloads", "The files in the Hub cache, and not conversions",
                     &flags->downloads},
                    {"--all", "Clear every model", &flags->all},
                    {"-y,--yes", "Confirm a clear that names no model", &flags->yes},
                    {"--json", "Print JSON", &flags->json}},
          .run = [flags](const GlobalOptions& global) { run_cache(*flags, global); }};
}

}  // namespace hf2q
