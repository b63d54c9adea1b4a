// The models that hf2q has put on this machine: its conversions, and the GGUFs that it downloaded.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "hub/model_store.h"

namespace hf2q::hub {

struct LocalModel {
  std::string name;            // a MODEL that runs it: see StoredModel::id
  std::string repo;            // empty for a folder's conversion
  std::filesystem::path path;  // of its first part
  bool is_download = false;    // in the Hub cache, and not in the store
};

// The conversions, the newest first, and then the downloads of repositories that were ever run.
std::vector<LocalModel> local_models(const ModelStore& store);

// Those that have the name, in any letter case, or else those of a repository of that name.
std::vector<LocalModel> local_models_named(const ModelStore& store, const std::string& name);

// Deletes the model, and a projector or drafter that no other model uses. A conversion's checkpoint
// stays in the Hub cache. Returns the bytes freed.
uint64_t remove_local_model(const ModelStore& store, const LocalModel& model);

}  // namespace hf2q::hub
