// `hf2q pull`, `list` and `rm`: the models on this machine, by name.
#include <fmt/chrono.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/error.h"
#include "base/log.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "chat/session.h"
#include "cli/commands/commands.h"
#include "cli/flags/engine_flags.h"
#include "cli/model_scan.h"
#include "cli/report.h"
#include "hub/cache.h"
#include "hub/local_models.h"
#include "hub/ollama_store.h"
#include "hub/settings.h"
#include "resolve/resolve_model.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

void pull(const EngineFlags& flags, const GlobalOptions& global) {
  const fs::path path = pull_model(runtime_options(flags, global));
  gguf_task(path);  // refuses a file that is no model
  fmt::print("{}\n", path.string());
}

std::string modified_at(const fs::path& path) {
  struct stat status {};
  std::tm local{};
  stat(path.c_str(), &status);
  localtime_r(&status.st_mtime, &local);
  return fmt::format("{:%Y-%m-%d %H:%M}", local);
}

// `dated` is the file whose time is that of the model's arrival.
Report list_row(const std::string& name, std::string_view source, const fs::path& gguf,
                const fs::path& dated) {
  Report row;
  row.text("name", name);
  row.bytes("size", gguf_bytes(gguf));
  row.text("modified", modified_at(dated));
  row.text("source", source);
  return row;
}

void list_local(bool json, const GlobalOptions& global) {
  std::vector<Report> rows;
  const auto add = [&](const std::string& name, const auto& make_row) {
    try {
      rows.push_back(make_row());
    } catch (const InputError& error) {
      log::warning("leaving out {}: {}", name, error.what());
    }
  };
  for (const hub::LocalModel& model : hub::local_models(hub::ModelStore(global.state_root))) {
    add(model.name, [&] {
      return list_row(model.name, model.is_download ? "download" : "conversion", model.path,
                      model.path);
    });
  }
  for (const hub::OllamaModel& model : hub::ollama_models()) {
    add(model.name,
        [&] { return list_row(model.name, "ollama", hub::gguf_of(model), model.manifest); });
  }
  if (rows.empty()) log::info("there are no models yet; try: hf2q pull {}", chat::kExampleModel);
  Report::print_rows(rows, json);
}

// Several only if they all have that very name, as the conversions of a folder do.
std::vector<hub::LocalModel> models_to_remove(const hub::ModelStore& store,
                                              const std::string& name) {
  std::vector<hub::LocalModel> models = hub::local_models_named(store, name);
  std::vector<std::string> names;
  for (const hub::LocalModel& model : models.empty() ? hub::local_models(store) : models) {
    if (std::ranges::count(names, model.name) == 0) names.push_back(model.name);
  }
  if (models.empty()) {
    if (hub::find_ollama_model(name)) {
      throw InputError("{0} is in Ollama's store, which hf2q only reads; run `ollama rm {0}`",
                       name);
    }
    const std::string guess = did_you_mean(name, names);
    throw InputError("there is no model {}{}", name, guess.empty() ? "; see `hf2q list`" : guess);
  }
  if (names.size() > 1) throw InputError("{} could be any of {}", name, join(names, ", "));
  return models;
}

// Nothing is deleted unless every name is known.
void remove_named(const std::vector<std::string>& names, const GlobalOptions& global) {
  if (names.empty()) throw UsageError("name a MODEL from `hf2q list`");
  const hub::ModelStore store(global.state_root);
  std::map<fs::path, hub::LocalModel> models;
  for (const std::string& name : names) {
    for (const hub::LocalModel& model : models_to_remove(store, name)) models[model.path] = model;
  }
  for (const auto& [path, model] : models) {
    const uint64_t freed = hub::remove_local_model(store, model);
    fmt::print("deleted {}, and freed {}\n", printable(model.name), format_bytes(freed));
    if (!model.is_download && !model.repo.empty() &&
        fs::exists(hub::Cache(hub::cache_from_environment(), model.repo).folder())) {
      log::info(
          "its checkpoint stays in the Hub cache; to delete that too: hf2q cache clear "
          "--downloads --model {}",
          model.repo);
    }
  }
}

}  // namespace

Command pull_command() {
  const auto flags = std::make_shared<EngineFlags>();
  std::vector<Flag> own = model_flags(*flags);
  std::erase_if(own, [](const Flag& flag) {
    const std::string name = flag.long_name();
    return name != "--model" && name != "--device" && name != "--threads" &&
           name != "--weight-budget";
  });
  return {.name = "pull",
          .summary = "Download or update a model, convert it if need be, and print its path",
          .example = fmt::format("hf2q pull {}:q8_0", chat::kExampleModel),
          .flags = own,
          .run = [flags](const GlobalOptions& global) { pull(*flags, global); }};
}

Command list_command() {
  const auto json = std::make_shared<bool>();
  return {.name = "list",
          .summary = "List the models on this machine, Ollama's included",
          .example = "hf2q list",
          .flags = {{"--json", "Print JSON", json.get()}},
          .run = [json](const GlobalOptions& global) { list_local(*json, global); },
          .alias = "ls"};
}

Command rm_command() {
  const auto names = std::make_shared<std::vector<std::string>>();
  return {.name = "rm",
          .summary = "Delete models",
          .example = fmt::format("hf2q rm {}:q8_0", chat::kExampleModel),
          .flags = {{"MODEL", "A name from `hf2q list`, or several", names.get()}},
          .run = [names](const GlobalOptions& global) { remove_named(*names, global); }};
}

}  // namespace hf2q
