#include "hub/model_files.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/json.h"

namespace hf2q::hub {
namespace {

using Names = std::vector<std::string>;

constexpr const char* kConfig = "config.json";

// In the order that the converter prefers.
constexpr const char* kWeightFiles[] = {"model.safetensors.index.json", "model.safetensors",
                                        "pytorch_model.bin.index.json", "pytorch_model.bin"};

// The converter reads these where they exist.
constexpr const char* kOptionalFiles[] = {
    "generation_config.json",    "preprocessor_config.json",
    "processor_config.json",     "tokenizer.json",
    "tokenizer_config.json",     "tiktoken.model",
    "special_tokens_map.json",   "chat_template.jinja",
    "chat_template.json",        "additional_chat_templates/tool_use.jinja",
    "encoding/encoding_dsv4.py", "hf_quant_config.json",
    "hadamard_packing.json",
};

std::optional<std::string> find_weights(Repository& repository) {
  for (const char* name : kWeightFiles) {
    if (repository.contains(name)) return name;
  }
  return std::nullopt;
}

bool is_index(std::string_view name) { return name.ends_with(".index.json"); }

Names shards_in_index(const std::filesystem::path& path) {
  const Json index = read_json_file(path);
  if (!index.contains("weight_map") || !index["weight_map"].is_object()) {
    throw InputError("{} has no 'weight_map' object", path.string());
  }
  std::set<std::string> shards;
  for (const Json& shard : index["weight_map"]) {
    if (!shard.is_string()) {
      throw InputError("{}: 'weight_map' holds a {}, not a file name", path.string(),
                       shard.type_name());
    }
    shards.insert(shard.get<std::string>());
  }
  return {shards.begin(), shards.end()};
}

// What sentence-transformers keeps beside a model. The weights of its modules are small.
void download_sentence_modules(Repository& repository) {
  constexpr const char* kModules = "modules.json";
  if (!repository.contains(kModules)) return;
  repository.download({kModules});
  Names names = {"sentence_bert_config.json", "config_sentence_transformers.json"};
  for (const Json& module : read_json_file(repository.folder() / kModules)) {
    if (!module.contains("path") || !module["path"].is_string()) continue;
    const auto folder = module["path"].get<std::string>();
    if (folder.empty() || folder.find_first_of("./") != std::string::npos) continue;
    const bool has_safetensors = repository.contains(folder + "/model.safetensors");
    names.push_back(folder + (has_safetensors ? "/model.safetensors" : "/pytorch_model.bin"));
    names.push_back(folder + "/" + kConfig);
  }
  std::erase_if(names, [&](const std::string& name) { return !repository.contains(name); });
  repository.download(names);
}

}  // namespace

bool has_checkpoint(Repository& repository) { return find_weights(repository).has_value(); }

std::filesystem::path download_checkpoint_settings(Repository& repository) {
  const std::optional<std::string> weights = find_weights(repository);
  if (!weights) throw InputError("{}", repository.lacks(kWeightFiles[1]));
  Names small_files = {kConfig};
  if (is_index(*weights)) small_files.push_back(*weights);
  for (const char* name : kOptionalFiles) {
    if (repository.contains(name)) small_files.emplace_back(name);
  }
  if (!repository.contains("tokenizer.json") && repository.contains("tekken.json")) {
    small_files.emplace_back("tekken.json");
  }
  repository.download(small_files);
  download_sentence_modules(repository);
  return repository.folder();
}

std::filesystem::path download_checkpoint(Repository& repository) {
  download_checkpoint_settings(repository);
  const std::string weights = find_weights(repository).value();
  repository.download(is_index(weights) ? shards_in_index(repository.folder() / weights)
                                        : Names{weights});
  repository.remember_revision();
  return repository.folder();
}

}  // namespace hf2q::hub
