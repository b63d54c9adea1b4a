#include "convert/source/lora.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "convert/source/inventory.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

constexpr const char* kConfigName = "adapter_config.json";

struct Strength {
  int64_t rank = 0;
  float scale = 0;
};

// Options that are implemented, that the saved tensors make plain, or that only training reads.
bool is_understood(const std::string& key, const Json& value) {
  static const std::set<std::string_view> kKeys = {
      "auto_mapping",   "base_model_name_or_path", "bias",
      "eva_config",     "exclude_modules",         "inference_mode",
      "layers_pattern", "layers_to_transform",     "lora_alpha",
      "lora_dropout",   "megatron_core",           "modules_to_save",
      "peft_version",   "qalora_group_size",       "r",
      "revision",       "target_modules",          "task_type",
      "use_rslora"};
  if (key == "peft_type") return value == "LORA";
  // The other ways to start, such as PiSSA, also change the base weights.
  if (key == "init_lora_weights") {
    return value.is_boolean() || value == "gaussian" || value == "eva" || value == "orthogonal";
  }
  return kKeys.contains(key) || value.empty() || value == false;
}

Strength read_strength(const fs::path& path) {
  Json config = read_json_file(path);
  if (!config.is_object()) throw InputError("{} is not a JSON object", path.string());
  if (config.contains("lora_parameters")) {
    throw InputError("{} is of an MLX adapter; merge it with mlx_lm.fuse, and convert the result",
                     path.string());
  }
  for (const auto& [key, value] : config.get_ref<const Json::object_t&>()) {
    if (is_understood(key, value)) continue;
    throw InputError("{}: {} = {} is not supported", path.string(), key, dump_json(value));
  }
  if (!config["r"].is_number_integer() || config["r"] < 1 || !config["lora_alpha"].is_number()) {
    throw InputError("{} must give r, a positive integer, and lora_alpha, a number", path.string());
  }
  const auto rank = config["r"].get<double>();
  const double divisor = config["use_rslora"] == true ? std::sqrt(rank) : rank;
  return {config["r"].get<int64_t>(),
          static_cast<float>(config["lora_alpha"].get<double>() / divisor)};
}

// An update of `up` [rows, rank] times `down` [rank, columns].
struct Factors {
  SourceTensorPtr up;
  SourceTensorPtr down;
};

class MergedTensor final : public SourceTensor {
 public:
  MergedTensor(SourceTensorPtr base, Factors factors, Strength strength)
      : SourceTensor(base->name(), base->shape()),
        base_(std::move(base)),
        factors_(std::move(factors)),
        strength_(strength) {}

  void read(std::span<const ValueRun> runs, std::span<float> values) const override {
    const int64_t columns = shape().back();
    const int64_t rank = strength_.rank;
    std::vector<float> down(rank * columns);
    std::vector<float> up(rank);
    std::vector<float> update;
    factors_.down->read_run({0, rank * columns}, down);
    base_->read(runs, values);
    for_each_row_piece(runs, columns, values, [&](int64_t row, int64_t column, auto piece) {
      factors_.up->read_run({row * rank, rank}, up);
      update.assign(piece.size(), 0);
      for (int64_t k = 0; k < rank; ++k) {
        const float* direction = &down[k * columns + column];
        for (size_t i = 0; i < piece.size(); ++i) update[i] += up[k] * direction[i];
      }
      for (size_t i = 0; i < piece.size(); ++i) piece[i] += strength_.scale * update[i];
    });
  }

 private:
  SourceTensorPtr base_;
  Factors factors_;
  Strength strength_;
};

SourceTensorPtr transposed(StoredArray array) {
  if (array.shape.size() != 2) throw InputError("tensor {} is not a matrix", array.name);
  if (array.strides.empty()) array.strides = {array.shape[1], 1};
  std::swap(array.shape[0], array.shape[1]);
  std::swap(array.strides[0], array.strides[1]);
  return plain_tensor(std::move(array));
}

// An adapter's tensors, by the name of the weight that each belongs to.
struct Adapter {
  std::map<std::string, Factors> updates;
  SourceTensors saved;
};

Adapter sort_arrays(const std::vector<StoredArray>& arrays, const Description& description) {
  Adapter adapter;
  for (const StoredArray& array : arrays) {
    std::string_view name = array.name;
    consume_prefix(name, "base_model.model.");
    const size_t mark = std::min(name.rfind(".lora_"), name.size());
    const std::string_view part = name.substr(mark);
    const std::optional<std::string> weight =
        description.source_name(part.empty() ? replace_all(std::string(name), ".base_layer.", ".")
                                             : std::string(name.substr(0, mark)) + ".weight");
    if (!weight) continue;

    if (part.empty()) {
      adapter.saved[*weight] = plain_tensor(array);
    } else if (part == ".lora_A.weight") {
      adapter.updates[*weight].down = plain_tensor(array);
    } else if (part == ".lora_B.weight") {
      adapter.updates[*weight].up = plain_tensor(array);
    } else if (part == ".lora_embedding_A") {
      adapter.updates[*weight].up = transposed(array);
    } else if (part == ".lora_embedding_B") {
      // Every read takes all of `down`, which is slow across the grain of a file.
      adapter.updates[*weight].down = copy_in_memory(*transposed(array));
    } else {
      throw InputError("the adapter's tensor {} is not supported", array.name);
    }
  }
  return adapter;
}

SourceTensorPtr& target(SourceTensors& tensors, const std::string& name) {
  const auto found = tensors.find(name);
  if (found == tensors.end() || found->second->is_integer()) {
    throw InputError("the adapter changes {}, which is not a weight of the checkpoint", name);
  }
  return found->second;
}

void check_factors(const std::string& name, const Shape& shape, const Factors& factors,
                   int64_t rank) {
  if (!factors.up || !factors.down) {
    throw InputError("the adapter has only one of the two factors for {}", name);
  }
  if (shape.size() != 2 || factors.up->shape() != Shape{shape[0], rank} ||
      factors.down->shape() != Shape{rank, shape[1]}) {
    throw InputError("the adapter's factors {} and {} are not a rank-{} update of {} {}",
                     format_shape(factors.up->shape()), format_shape(factors.down->shape()), rank,
                     name, format_shape(shape));
  }
}

}  // namespace

std::vector<fs::path> merge_lora(const fs::path& folder, const Description& description,
                                 SourceTensors& tensors) {
  const fs::path config_path = folder / kConfigName;
  const Strength strength = read_strength(config_path);
  Inventory inventory = read_adapter_inventory(folder);
  const Adapter adapter = sort_arrays(inventory.arrays, description);
  if (adapter.updates.empty() && adapter.saved.empty()) return {};
  for (const auto& [name, tensor] : adapter.saved) target(tensors, name) = tensor;
  for (const auto& [name, factors] : adapter.updates) {
    SourceTensorPtr& tensor = target(tensors, name);
    check_factors(name, tensor->shape(), factors, strength.rank);
    tensor = std::make_shared<MergedTensor>(tensor, factors, strength);
  }
  inventory.files.push_back(config_path);
  return inventory.files;
}

void adopt_adapter_vocabulary(const fs::path& folder, Description& description) {
  read_strength(folder / kConfigName);
  const Adapter adapter = sort_arrays(read_adapter_inventory(folder).arrays, description);
  const auto embedding = adapter.saved.find("embed_tokens.weight");
  if (embedding == adapter.saved.end() || embedding->second->shape().size() != 2) return;
  Metadata& metadata = description.metadata;
  metadata.set_integer(metadata.string("general.architecture") + ".vocab_size",
                       embedding->second->shape().front());
}

}  // namespace hf2q
