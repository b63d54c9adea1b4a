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

// How to load a model, and what that will give.
struct LoadPlan {
  ModelTask task = ModelTask::kGenerate;
  uint64_t bytes = 0;                 // of the budget, while it is loaded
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
};

// No two threads call `scan` or a `replan` at once.
struct ModelCatalog {
  // The models on the command line, which load at start. What a source lacks of its id, task and
  // path comes from what is loaded. This may download and convert.
  std::function<std::vector<ModelSource>()> named;

  // Those that load on demand, as the disk has them now. Empty for a fixed set of models.
  std::function<std::vector<ModelSource>()> scan;

  std::optional<uint64_t> budget;  // bytes; with none, no model is ever evicted
};

}  // namespace hf2q::server
