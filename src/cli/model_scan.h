// Finds the models that lie in a folder and in the store, reading only their headers.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "hub/model_store.h"
#include "server/model_catalog.h"

namespace hf2q {

class ModelScan {
 public:
  // `folder` may be empty. Throws an InputError if it is not a folder.
  ModelScan(const std::filesystem::path& folder, std::optional<hub::ModelStore> store);

  // Each has no `load` yet, and its `bytes` are those of its files. A file is read again only once
  // it has changed. One that cannot be served is left out, with a warning.
  std::vector<server::ModelSource> find();

 private:
  struct Seen {
    std::string stamp;
    std::optional<server::ModelSource> source;
  };

  std::optional<server::ModelSource> inspect(const std::filesystem::path& path);

  std::filesystem::path folder_;
  std::optional<hub::ModelStore> store_;
  std::map<std::filesystem::path, Seen> seen_;
};

// Throws an InputError for a file that could not be loaded.
ModelTask gguf_task(const std::filesystem::path& path);

// Of a GGUF, or of all the parts of a split one.
uint64_t gguf_bytes(const std::filesystem::path& path);

}  // namespace hf2q
