#include "hub/gguf_names.h"

#include <algorithm>

#include "base/part_name.h"
#include "base/strings.h"

namespace hf2q::hub {
namespace {

std::string lower_file_name(std::string_view name) {
  return ascii_lower(name.substr(name.rfind('/') + 1));
}

// Links to folders are followed, so the depth is what ends a cycle.
void add_files(const std::filesystem::path& folder, const std::string& prefix, int levels,
               std::vector<std::string>& names) {
  std::error_code error;
  std::filesystem::directory_iterator entry(folder, error);
  for (; entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with('.')) continue;
    if (entry->is_regular_file(error)) names.push_back(prefix + name);
    if (levels > 0 && entry->is_directory(error)) {
      add_files(entry->path(), prefix + name + "/", levels - 1, names);
    }
  }
}

}  // namespace

bool is_gguf_name(std::string_view name) { return ascii_lower(name).ends_with(".gguf"); }

std::vector<std::string> gguf_parts(const std::string& name) {
  std::optional<PartName> part = parse_part_name(name);
  if (!part || part->count == 0) return {name};
  std::vector<std::string> parts;
  for (part->number = 1; part->number <= part->count; ++part->number) parts.push_back(part->str());
  return parts;
}

std::vector<std::string> gguf_models(const std::vector<std::string>& names) {
  std::vector<std::string> models;
  for (const std::string& name : names) {
    const std::string file = lower_file_name(name);
    const bool is_companion = file.find("mmproj") != file.npos || file.starts_with("imatrix") ||
                              file.ends_with("imatrix.gguf");
    const std::optional<PartName> part = parse_part_name(name);
    const bool is_first = !part || part->number == 1;
    if (is_gguf_name(name) && !is_companion && is_first) models.push_back(name);
  }
  return models;
}

std::vector<std::string> gguf_models_below(const std::filesystem::path& folder) {
  constexpr int kLevels = 4;
  std::vector<std::string> names;
  add_files(folder, "", kLevels, names);
  std::sort(names.begin(), names.end());
  return gguf_models(names);
}

std::string gguf_model_name(const std::string& name) {
  const std::optional<PartName> part = parse_part_name(name);
  return part ? part->stem : name.substr(0, name.rfind('.'));
}

// An underscore may come before the word, but not after: Q4_K is not the start of Q4_K_M.
bool names_quant(std::string_view name, std::string_view quant) {
  const std::string file = "-" + replace_all(lower_file_name(name), ".", "-");
  const std::string word = ascii_lower(quant) + "-";
  return file.find("-" + word) != file.npos || file.find("_" + word) != file.npos;
}

}  // namespace hf2q::hub
