#include "formats/inventory.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <unordered_map>

#include "base/error.h"
#include "base/json.h"
#include "base/strings.h"
#include "formats/safetensors.h"
#include "formats/torch_file.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string> kModelFiles = {"model.safetensors", "pytorch_model.bin"};

// From a tensor's name to its file's.
using Index = std::map<std::string, std::string>;

Index read_index(const fs::path& path) {
  const Json document = read_json_file(path);
  const auto map = document.find("weight_map");
  if (map == document.end() || !map->is_object() || map->empty()) {
    throw InputError("{} has no weight_map", path.string());
  }
  Index index;
  for (const auto& [tensor, file] : map->get_ref<const Json::object_t&>()) {
    const fs::path name = file.is_string() ? file.get<std::string>() : "";
    if (name.empty() || name.is_absolute() || *name.lexically_normal().begin() == "..") {
      throw InputError("{} puts tensor {} in {}, which is not a file of the checkpoint",
                       path.string(), tensor, dump_json(file));
    }
    index[tensor] = name.lexically_normal().string();
  }
  return index;
}

// A broken link counts, so that its error names it.
bool is_there(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

void add_file(Inventory& inventory, const fs::path& path) {
  inventory.files.push_back(path);
  const auto read = path.extension() == ".bin" ? read_torch_file : read_safetensors;
  for (StoredArray& array : read(path)) inventory.arrays.push_back(std::move(array));
}

void check_against_index(const Inventory& inventory, const fs::path& folder, const Index& index) {
  std::unordered_map<std::string_view, const fs::path*> homes;
  for (const StoredArray& array : inventory.arrays) {
    const auto [home, is_new] = homes.emplace(array.name, &array.file->path());
    if (!is_new) {
      throw InputError("tensor {} is in both {} and {}", array.name, home->second->string(),
                       array.file->path().string());
    }
  }
  for (const auto& [tensor, file] : index) {
    if (!homes.contains(tensor)) {
      throw InputError("{} lacks tensor {}, which the index puts there", (folder / file).string(),
                       tensor);
    }
  }
}

Inventory read_shards(const fs::path& index_path) {
  const fs::path folder = index_path.parent_path();
  const Index index = read_index(index_path);
  std::set<std::string> shards;
  for (const auto& [tensor, file] : index) shards.insert(file);

  std::vector<std::string> missing;
  for (const std::string& shard : shards) {
    if (!fs::exists(folder / shard)) missing.push_back(shard);
  }
  if (!missing.empty()) {
    throw InputError("{} lists shards that are missing: {}", index_path.string(),
                     join(missing, ", "));
  }
  Inventory inventory;
  for (const std::string& shard : shards) add_file(inventory, folder / shard);
  check_against_index(inventory, folder, index);
  return inventory;
}

std::vector<std::string> other_weight_files(const fs::path& folder,
                                            const std::vector<fs::path>& used) {
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".safetensors") names.insert(entry.path().filename().string());
  }
  for (const fs::path& path : used) names.erase(path.filename().string());
  return {names.begin(), names.end()};
}

// `names` are the whole files that may hold the weights, the preferred one first.
Inventory read_weight_files(const fs::path& folder, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const fs::path index = folder / (name + ".index.json");
    if (is_there(index)) return read_shards(index);
    if (!is_there(folder / name)) continue;
    Inventory inventory;
    add_file(inventory, folder / name);
    return inventory;
  }
  const std::vector<std::string> others = other_weight_files(folder, {});
  throw InputError("{} has no {}, and no index of shards{}", folder.string(), join(names, " or "),
                   others.empty() ? "" : "; it has only " + join(others, ", "));
}

}  // namespace

bool has_model_weights(const fs::path& folder) {
  return std::ranges::any_of(kModelFiles, [&](const std::string& name) {
    return is_there(folder / name) || is_there(folder / (name + ".index.json"));
  });
}

Inventory read_inventory(const fs::path& folder) {
  Inventory inventory = read_weight_files(folder, kModelFiles);
  inventory.stray_files = other_weight_files(folder, inventory.files);
  return inventory;
}

Inventory read_adapter_inventory(const fs::path& folder) {
  return read_weight_files(folder, {"adapter_model.safetensors", "adapter_model.bin"});
}

}  // namespace hf2q
