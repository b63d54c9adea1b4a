// Finds the models that lie in a folder and in the store, reading only their headers.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/file_stamp.h"
#include "hub/model_store.h"
#include "server/pool/model_catalog.h"

namespace hf2q {

// A file is read again only once it has changed.
class ModelScan {
 public:
  // `folder` may be empty, or Ollama's store. Throws an InputError if it is not a folder.
  ModelScan(const std::filesystem::path& folder, std::optional<hub::ModelStore> store);

  // Each has the plan that `inspect` gives. One that cannot be served is left out, with a warning.
  std::vector<server::ModelSource> find();

  // The model's task, and the bytes of its files, but no `load`. Throws an InputError for one that
  // cannot be served.
  server::LoadPlan inspect(const std::filesystem::path& path);

 private:
  struct Seen {
    std::vector<FileStamp> stamps;  // of its parts
    server::LoadPlan plan;
    std::optional<std::string> fault;
    int64_t time = 0;
    bool warned = false;
  };

  Seen& look_at(const std::filesystem::path& path);

  std::filesystem::path folder_;
  std::optional<hub::ModelStore> store_;
  std::map<std::filesystem::path, Seen> seen_;
  std::set<std::string> explained_;  // Ollama's models, by name
};

// Throws an InputError for a file that could not be loaded.
ModelTask gguf_task(const std::filesystem::path& path);

}  // namespace hf2q
