#include "loader/conventions.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.h"
#include "loader/file_weights.h"
#include "models/drafters/parts.h"
#include "models/model.h"
#include "models/ollama_layout.h"
#include "models/projector.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

constexpr std::string_view kWeightEnding = ".weight";

void refuse_rotated_weights(const Metadata& metadata) {
  for (const MetadataEntry& entry : metadata.entries()) {
    if (!entry.key.starts_with("prism.hadamard.")) continue;
    throw InputError(
        "its weights need a Hadamard rotation of their inputs ({}), which is not supported",
        entry.key);
  }
}

// A header has no values to read.
std::vector<float> read_scales(const Tensor& scales, const Tensor& weight) {
  const int64_t matrices = weight.shape.size() == 3 ? weight.shape.front() : 1;
  if (scales.type == DType::kI32 || element_count(scales.shape) != matrices) {
    throw InputError("tensor {} is {} {}, but {} needs one real number for each of its {} matrices",
                     scales.name, info(scales.type).name, format_shape(scales.shape), weight.name,
                     matrices);
  }
  std::vector<float> values(matrices, 1);
  if (scales.buffer) decode(scales.type, scales.bytes(), values);
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
    throw InputError("tensor {} is not finite", scales.name);
  }
  return values;
}

void adopt_scales(GgufFile& file) {
  const auto is_scale = [](const Tensor& tensor) {
    return tensor.name.ends_with(".scale") || tensor.name.ends_with(".input_scale");
  };
  if (is_projector(file.metadata) || std::ranges::none_of(file.tensors, is_scale)) return;
  FileWeights weights(file);
  declare_weights(file.metadata, weights);

  std::set<std::string> adopted;
  for (Tensor& tensor : file.tensors) {
    if (!tensor.name.ends_with(kWeightEnding)) continue;
    if (const Tensor* scales = weights.unclaimed(scale_name(tensor.name))) {
      tensor.scales = read_scales(*scales, tensor);
      adopted.insert(scales->name);
    }
    const std::string stem = tensor.name.substr(0, tensor.name.size() - kWeightEnding.size());
    if (const Tensor* scales = weights.unclaimed(stem + ".input_scale"))
      adopted.insert(scales->name);
  }
  std::erase_if(file.tensors, [&](const Tensor& tensor) { return adopted.contains(tensor.name); });
}

}  // namespace

std::string scale_name(const std::string& weight) {
  HF2Q_CHECK(weight.ends_with(kWeightEnding));
  return weight.substr(0, weight.size() - kWeightEnding.size()) + ".scale";
}

std::vector<std::string> adopt_conventions(GgufFile& file) {
  refuse_rotated_weights(file.metadata);
  std::vector<std::string> left_out = adopt_ollama_layout(file.metadata, file.tensors);
  adopt_drafter_layout(file.metadata, file.tensors);
  adopt_scales(file);
  return left_out;
}

}  // namespace hf2q
