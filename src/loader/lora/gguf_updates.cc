// llama.cpp's adapters. Their factors already have the order of the model's GGUF.
#include <map>

#include "base/error.h"
#include "loader/lora/read_adapter.h"
#include "models/description.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

constexpr std::string_view kEndingOfA = ".lora_a";
constexpr std::string_view kEndingOfB = ".lora_b";

void check_kind(const Metadata& adapter, const Metadata& model) {
  const auto require = [&](const char* key, const std::string& expected) {
    const std::string found = adapter.contains(key) ? adapter.string(key) : "absent";
    if (found != expected) throw InputError("its {} is {}, and not {}", key, found, expected);
  };
  require("general.type", "adapter");
  require("adapter.type", "lora");
  require("general.architecture", model.string("general.architecture"));
  if (const char* key = "adapter.alora.invocation_tokens"; adapter.contains(key)) {
    throw InputError("it is an activated LoRA ({}), which is not supported", key);
  }
}

Factor values_of(const Tensor& tensor) {
  if (tensor.type == DType::kI32 || tensor.shape.size() != 2 || element_count(tensor.shape) == 0 ||
      element_count(tensor.shape) > INT32_MAX) {
    throw InputError("its tensor {} is {} {}, but only updates of single matrices can be served",
                     tensor.name, info(tensor.type).name, format_shape(tensor.shape));
  }
  Factor factor = {static_cast<int>(tensor.shape[0]), static_cast<int>(tensor.shape[1]),
                   std::vector<float>(element_count(tensor.shape))};
  decode(tensor.type, tensor.bytes(), factor.values);
  return factor;
}

}  // namespace

std::vector<LowRankUpdate> read_gguf_updates(const std::filesystem::path& path,
                                             const ModelFile& model) {
  const GgufFile file = read_gguf(path);
  check_kind(file.metadata, model.gguf.metadata);
  const char* const alpha_key = "adapter.lora.alpha";
  const double alpha = file.metadata.contains(alpha_key) ? file.metadata.real(alpha_key) : 0;

  std::map<std::string, std::pair<Factor, Factor>> pairs;
  for (const Tensor& tensor : file.tensors) {
    const bool is_a = tensor.name.ends_with(kEndingOfA);
    if (!is_a && !tensor.name.ends_with(kEndingOfB)) {
      throw InputError("its tensor {} is not a LoRA factor", tensor.name);
    }
    auto& [a, b] = pairs[tensor.name.substr(0, tensor.name.size() - kEndingOfA.size())];
    (is_a ? a : b) = values_of(tensor);
  }
  check_intact(file.mappings);

  std::vector<LowRankUpdate> updates;
  for (auto& [weight, pair] : pairs) {
    auto& [a, b] = pair;
    if (a.values.empty() || b.values.empty()) {
      throw InputError("it has only one of the two factors for {}", weight);
    }
    if (weight != kOutputWeight && !model.gguf.find(weight)) {
      throw InputError("it changes {}, which the model lacks; is it for another model?", weight);
    }
    LowRankUpdate& update = updates.emplace_back();
    update.weight = weight;
    // An embedding's A is the table, with a row for each token.
    update.is_lookup = weight.ends_with(kEmbeddingWeight);
    update.up = update.is_lookup ? a : b;
    update.down = update.is_lookup ? b.transposed() : a;
    update.scale = alpha == 0 ? 1 : static_cast<float>(alpha / update.rank());
  }
  return updates;
}

}  // namespace hf2q
