// What a server is told of its models before it loads any.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/loaded_model.h"

namespace hf2q::server {

struct ModelSource {
  std::string id;
  std::vector<std::string> aliases;
  ModelTask task = ModelTask::kGenerate;
  std::filesystem::path path;         // tells when two sources are one model
  uint64_t bytes = 0;                 // of the budget, while it is loaded
  int64_t created = 0;                // seconds since 1970
  std::function<LoadedModel()> load;  // again after each eviction
};

struct ModelCatalog {
  // The models on the command line, which load at start. They need only `load` and `bytes`, and get
  // the rest from what is loaded. This may download and convert.
  std::function<std::vector<ModelSource>()> named;

  // Those that load on demand, as the disk has them now. It is never called by two threads at once,
  // and is empty for a server with a fixed set of models.
  std::function<std::vector<ModelSource>()> scan;

  std::optional<uint64_t> budget;  // bytes; with none, no model ever leaves
};

}  // namespace hf2q::server
