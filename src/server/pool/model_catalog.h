// What a server is told of its models before it loads any.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/loaded_model.h"
#include "hub/reference.h"

namespace hf2q::server {

// In seconds, about as long as Ollama's longest keep_alive: 285 years.
constexpr double kForever = 9e9;

// How to load a model, and what that will give.
struct LoadPlan {
  ModelTask task = ModelTask::kGenerate;
  uint64_t bytes = 0;  // of the budget, while it is loaded
  bool takes_images = false;
  std::function<LoadedModel()> load;  // again after each eviction, and each change of its files
};

struct ModelSource {
  bool has_adapter(const std::string& name) const { return std::ranges::count(adapters, name) > 0; }

  std::string id;
  std::vector<std::string> aliases;
  std::vector<std::string> adapters;          // the names of its LoRA adapters, which reach it too
  std::optional<hub::ModelReference> origin;  // the repository that the file is from
  std::filesystem::path path;                 // tells when two sources are one model
  int64_t created = 0;                        // seconds since 1970
  LoadPlan plan;
  // The plan for its files as they are now. Empty if the plan does not depend on them.
  std::function<LoadPlan()> replan;
  bool loads_once = false;  // it reads a pipe, so it is never unloaded for being idle
};

// No two threads call `scan` or a `replan` at once.
struct ModelCatalog {
  // The models on the command line, which load at start. What a source lacks of its id, task and
  // path comes from what is loaded. This may download and convert.
  std::function<std::vector<ModelSource>()> named;

  // Those that load on demand, as the disk has them now. Empty for a fixed set of models.
  std::function<std::vector<ModelSource>()> scan;

  // These two are empty unless clients may change the model store. Any thread may call them.
  std::function<void(const std::string& repository)> pull;
  std::function<bool(const std::filesystem::path&)> remove;  // false if it is not the store's

  std::optional<uint64_t> budget;  // bytes; with none, no model is ever evicted
  double idle_seconds = kForever;  // after which a model is unloaded, unless a request says
};

}  // namespace hf2q::server
