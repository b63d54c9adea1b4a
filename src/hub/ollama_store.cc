#include "hub/ollama_store.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/digest.h"
#include "base/error.h"
#include "base/files.h"
#include "base/json_field.h"
#include "base/log.h"
#include "base/strings.h"

namespace hf2q::hub {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLatestTag = ":latest";
constexpr int kNameParts = 4;

// Blobs by the last word of their media type, such as "model" or "params".
using Layers = std::multimap<std::string, fs::path, std::less<>>;

JsonField json_in(const fs::path& file) {
  return JsonField::of_file(file.parent_path(), file.filename().string());
}

Layers layers_of(const OllamaModel& model) {
  fs::path manifests = model.manifest;
  for (int i = 0; i < kNameParts; ++i) manifests = manifests.parent_path();
  Layers layers;
  for (const JsonField& layer : json_in(model.manifest)["layers"].items()) {
    const std::string& type = layer["mediaType"].text();
    std::string_view hash = layer["digest"].text();
    if (!consume_prefix(hash, "sha256:") || !is_hash(hash, kSha256Digits)) {
      layer["digest"].fail("must be a SHA-256 digest");
    }
    layers.emplace(type.substr(type.rfind('.') + 1),
                   manifests.parent_path() / "blobs" / fmt::format("sha256-{}", hash));
  }
  return layers;
}

std::optional<fs::path> layer_of(const Layers& layers, std::string_view kind) {
  const auto found = layers.find(kind);
  return found == layers.end() ? std::nullopt : std::optional(found->second);
}

std::string without_default_parts(std::string_view name) {
  consume_prefix(name, "registry.ollama.ai/");
  consume_prefix(name, "library/");
  return std::string(name);
}

void read_parameters(const JsonField& parameters, Modelfile& file) {
  // Ollama says "none" with a negative number.
  const auto count = [](const JsonField& value, int64_t minimum) {
    const std::optional<int64_t> number = value.integer(INT32_MIN, INT32_MAX);
    return number >= minimum ? number : std::nullopt;
  };
  for (const auto& [name, value] : parameters.members()) {
    if (name == "stop" || name == "num_ctx") continue;
    if (name == "temperature") {
      file.temperature = value.number(0, 2);
    } else if (name == "top_p") {
      file.top_p = value.number(0, 1);
    } else if (name == "top_k") {
      file.top_k = count(value, 0).value_or(0);
    } else if (name == "min_p") {
      file.min_p = value.number(0, 1);
    } else if (name == "repeat_penalty") {
      file.repeat_penalty = value.number(0.01, 10);
    } else if (name == "seed") {
      file.seed = count(value, 0);
    } else if (name == "num_predict") {
      file.num_predict = count(value, 1);
    } else {
      file.unread.push_back(name);
      continue;
    }
    file.read.push_back(name);
  }
}

}  // namespace

std::string OllamaModel::short_name() const {
  return name.ends_with(kLatestTag) ? name.substr(0, name.size() - kLatestTag.size()) : name;
}

std::vector<fs::path> ollama_stores() {
  if (const char* named = std::getenv("OLLAMA_MODELS"); named && *named) return {named};
  std::vector<fs::path> stores;
  if (const char* home = std::getenv("HOME"); home && *home) {
    stores.push_back(fs::path(home) / ".ollama/models");
  }
  stores.emplace_back("/usr/share/ollama/.ollama/models");
  return stores;
}

std::vector<OllamaModel> ollama_models_in(const fs::path& store) {
  std::vector<OllamaModel> models;
  if (store.empty()) return models;
  const fs::path manifests = fs::absolute(store) / "manifests";
  std::error_code error;
  fs::recursive_directory_iterator entry(manifests,
                                         fs::directory_options::skip_permission_denied |
                                             fs::directory_options::follow_directory_symlink,
                                         error);
  for (; entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    if (entry.depth() < kNameParts - 1) continue;
    entry.disable_recursion_pending();
    const fs::path name = entry->path().lexically_relative(manifests);
    const std::string tag = name.filename().string();
    if (tag.starts_with('.') || !entry->is_regular_file(error)) continue;
    models.push_back(
        {without_default_parts(name.parent_path().string()) + ":" + tag, entry->path()});
  }
  std::ranges::sort(models, {}, &OllamaModel::name);
  return models;
}

std::vector<OllamaModel> ollama_models() {
  std::vector<OllamaModel> models;
  for (const fs::path& store : ollama_stores()) {
    for (OllamaModel& model : ollama_models_in(store)) {
      if (std::ranges::count(models, model.name, &OllamaModel::name) == 0) {
        models.push_back(std::move(model));
      }
    }
  }
  return models;
}

std::optional<OllamaModel> find_ollama_model(std::string_view name) {
  const std::string wanted = without_default_parts(ascii_lower(name));
  for (const OllamaModel& model : ollama_models()) {
    if (ascii_lower(model.name) == wanted || ascii_lower(model.short_name()) == wanted)
      return model;
  }
  return std::nullopt;
}

fs::path gguf_of(const OllamaModel& model) {
  const Layers layers = layers_of(model);
  if (layers.count("model") != 1) {
    throw InputError(
        "Ollama's {} is not one GGUF: it runs in Ollama's cloud, or is stored tensor by tensor",
        model.name);
  }
  if (layers.contains("adapter")) {
    throw InputError("Ollama's {} has an ADAPTER, and would answer as its base model here",
                     model.name);
  }
  return layers.find("model")->second;
}

Modelfile read_modelfile(const OllamaModel& model) {
  const Layers layers = layers_of(model);
  Modelfile file;
  if (const std::optional<fs::path> system = layer_of(layers, "system")) {
    file.system = read_text_file(*system);
    file.read.emplace_back("SYSTEM");
  }
  if (const std::optional<fs::path> parameters = layer_of(layers, "params")) {
    read_parameters(json_in(*parameters).required(), file);
  }
  if (layers.contains("messages")) file.unread.emplace_back("MESSAGE");
  return file;
}

std::optional<fs::path> projector_in_ollama_store(const fs::path& gguf) {
  const fs::path blobs = fs::absolute(gguf).parent_path();
  if (blobs.filename() != "blobs") return std::nullopt;
  for (const OllamaModel& model : ollama_models_in(blobs.parent_path())) {
    try {
      const Layers layers = layers_of(model);
      const bool has_gguf = layer_of(layers, "model").value_or("").filename() == gguf.filename();
      if (has_gguf && layers.contains("projector")) return layer_of(layers, "projector");
    } catch (const InputError& error) {
      log::debug("passing over Ollama's {}: {}", model.name, error.what());
    }
  }
  return std::nullopt;
}

}  // namespace hf2q::hub
