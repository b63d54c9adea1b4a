#include "loader/lora/peft_folder.h"

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/json_field.h"
#include "base/strings.h"
#include "formats/inventory.h"
#include "text/name_pattern.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kMaxRank = 1 << 16;
constexpr double kMaxAlpha = 1e9;

// Options that are implemented, that the saved tensors make plain, or that only training reads.
bool is_understood(const std::string& key, const Json& value) {
  static const std::set<std::string_view> kKeys = {"alpha_pattern",
                                                   "auto_mapping",
                                                   "base_model_name_or_path",
                                                   "bias",
                                                   "eva_config",
                                                   "exclude_modules",
                                                   "inference_mode",
                                                   "layers_pattern",
                                                   "layers_to_transform",
                                                   "lora_alpha",
                                                   "lora_dropout",
                                                   "megatron_core",
                                                   "modules_to_save",
                                                   "peft_version",
                                                   "qalora_group_size",
                                                   "r",
                                                   "rank_pattern",
                                                   "revision",
                                                   "target_modules",
                                                   "task_type",
                                                   "use_rslora"};
  if (key == "peft_type") return value == "LORA";
  // The other ways to start, such as PiSSA, also change the base weights.
  if (key == "init_lora_weights") {
    return value.is_boolean() || value == "gaussian" || value == "eva" || value == "orthogonal";
  }
  return kKeys.contains(key) || value.empty() || value == false;
}

void check_options(const Json& config, const fs::path& path) {
  if (!config.is_object()) throw InputError("{} is not a JSON object", path.string());
  if (config.contains("lora_parameters")) {
    throw InputError("{} is of an MLX adapter; merge it with mlx_lm.fuse, and convert the result",
                     path.string());
  }
  for (const auto& [key, value] : config.get_ref<const Json::object_t&>()) {
    if (is_understood(key, value)) continue;
    throw InputError("{}: {} = {} is not supported", path.string(), key, dump_json(value));
  }
}

// A setting that has other values in the modules whose names end as a pattern says. The first
// pattern wins.
class ModuleSetting {
 public:
  ModuleSetting(const JsonField& usual, const JsonField& patterns) : usual_(usual.required()) {
    for (const auto& [pattern, value] : patterns.members()) {
      try {
        others_.emplace_back(NamePattern(fmt::format(R"(^(.*\.)?({})$)", pattern)), value);
      } catch (const InputError& error) {
        patterns.fail(fmt::format("has {}, which is not a regular expression: {}",
                                  json_quote(pattern), error.what()));
      }
    }
  }

  const JsonField& in(const std::string& module) const {
    for (const auto& [pattern, value] : others_) {
      if (pattern.is_in(module)) return value.required();
    }
    return usual_;
  }

 private:
  JsonField usual_;
  std::vector<std::pair<NamePattern, JsonField>> others_;
};

StoredArray transposed(StoredArray array) {
  if (array.strides.empty()) array.strides = {array.shape[1], 1};
  std::swap(array.shape[0], array.shape[1]);
  std::swap(array.strides[0], array.strides[1]);
  return array;
}

void add_factor(const StoredArray& array, std::string_view part, PeftUpdate& update) {
  const bool is_real = !info(array.type).is_integer;
  const bool is_matrix = is_real && array.shape.size() == 2;
  update.is_embedding = part.starts_with(".lora_embedding_");
  if (is_real && part == ".lora_A.weight") {
    update.down = array;
  } else if (is_real && part == ".lora_B.weight") {
    update.up = array;
  } else if (is_matrix && part == ".lora_embedding_A") {
    update.up = transposed(array);
  } else if (is_matrix && part == ".lora_embedding_B") {
    update.down = transposed(array);
  } else {
    throw InputError("the adapter's tensor {} is not supported", array.name);
  }
}

}  // namespace

void PeftUpdate::check_fits(const Shape& weight) const {
  if (up.shape.size() != 2 || down.shape.size() != 2 || up.shape[1] != rank ||
      down.shape[0] != rank) {
    throw InputError("the adapter's factors {} and {} are not a rank-{} update of the matrix of {}",
                     format_shape(up.shape), format_shape(down.shape), rank, module);
  }
  const Shape own = {up.shape[0], down.shape[1]};
  if (own == weight) return;
  throw InputError(
      "the adapter's update of {} is {}, but that weight is {}; is it for another model?", module,
      format_shape(own), format_shape(weight));
}

PeftAdapter read_peft_adapter(const fs::path& folder) {
  const fs::path path = folder / kPeftConfigName;
  const Json document = read_json_file(path);
  check_options(document, path);
  const JsonField config(document, path.string());
  const ModuleSetting ranks(config["r"], config["rank_pattern"]);
  const ModuleSetting alphas(config["lora_alpha"], config["alpha_pattern"]);
  const bool is_rank_stabilized = config["use_rslora"].boolean().value_or(false);

  Inventory inventory = read_adapter_inventory(folder);
  PeftAdapter adapter = {.trains_whole_modules = !config["modules_to_save"].json().empty(),
                         .files = std::move(inventory.files)};
  adapter.files.push_back(path);
  std::map<std::string, PeftUpdate> updates;
  for (const StoredArray& array : inventory.arrays) {
    std::string_view name = array.name;
    consume_prefix(name, "base_model.model.");
    if (const size_t mark = name.rfind(".lora_"); mark != name.npos) {
      add_factor(array, name.substr(mark), updates[std::string(name.substr(0, mark))]);
    } else {
      adapter.saved.emplace_back(array).name = replace_all(std::string(name), ".base_layer.", ".");
    }
  }
  for (auto& [module, update] : updates) {
    update.module = module;
    if (!update.up.file || !update.down.file) {
      throw InputError("the adapter has only one of the two factors for {}", module);
    }
    update.rank = *ranks.in(module).integer(1, kMaxRank);
    const auto rank = static_cast<double>(update.rank);
    const double divisor = is_rank_stabilized ? std::sqrt(rank) : rank;
    update.scale = static_cast<float>(*alphas.in(module).number(-kMaxAlpha, kMaxAlpha) / divisor);
    adapter.updates.push_back(std::move(update));
  }
  return adapter;
}

PeftBase read_peft_base(const fs::path& folder) {
  const fs::path path = folder / kPeftConfigName;
  const Json document = read_json_file(path);
  check_options(document, path);
  const JsonField config(document, path.string());
  return {config["base_model_name_or_path"].text_or(""), config["revision"].text_or("")};
}

}  // namespace hf2q
