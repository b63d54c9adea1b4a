// Finds a checkpoint's weight files and checks all their headers. Where there is an index, it
// decides: other weight files in the folder are left out.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/stored_array.h"

namespace hf2q {

struct Inventory {
  std::vector<std::filesystem::path> files;
  std::vector<StoredArray> arrays;  // with distinct names
  std::vector<std::string> stray_files;
};

// Whether the folder has a file that `read_inventory` would start from.
bool has_model_weights(const std::filesystem::path& folder);

Inventory read_inventory(const std::filesystem::path& folder);

// The same for a PEFT adapter.
Inventory read_adapter_inventory(const std::filesystem::path& folder);

}  // namespace hf2q
