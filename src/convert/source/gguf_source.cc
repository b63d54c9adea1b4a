#include "convert/source/gguf_source.h"

#include <algorithm>
#include <map>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/option.h"
#include "loader/model_file.h"
#include "loader/projector_file.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

// Reading through the mapping would leave the whole file resident.
class GgufTensor final : public SourceTensor {
 public:
  GgufTensor(const Tensor& tensor, std::shared_ptr<const InputFile> file)
      : SourceTensor(tensor.name, tensor.shape), tensor_(tensor), file_(std::move(file)) {
    tensor_.buffer = nullptr;
  }

  void read(std::span<const ValueRun> runs, std::span<float> values) const override {
    const int64_t block = info(tensor_.type).block_size;
    const int64_t matrix_values =
        element_count(shape()) / std::max<int64_t>(1, std::ssize(tensor_.scales));
    std::vector<std::byte> bytes;
    std::vector<float> decoded;
    const auto read_piece = [&](int64_t matrix, int64_t first, std::span<float> piece) {
      const int64_t skipped = first % block;
      decoded.resize(round_up(skipped + std::ssize(piece), block));
      bytes.resize(stored_bytes(tensor_.type, std::ssize(decoded)));
      const int64_t start = matrix * matrix_values + first - skipped;
      file_->read_at(tensor_.offset + stored_bytes(tensor_.type, start), bytes);
      decode(tensor_.type, bytes, decoded);
      const float scale = tensor_.scale(matrix);
      for (size_t i = 0; i < piece.size(); ++i) piece[i] = decoded[skipped + i] * scale;
    };
    for_each_row_piece(runs, matrix_values, values, read_piece);
  }

 private:
  Tensor tensor_;
  std::shared_ptr<const InputFile> file_;
};

SourceTensorPtr source_tensor(const Tensor& tensor, const std::shared_ptr<const InputFile>& file) {
  if (tensor.type != DType::kI32) return std::make_shared<GgufTensor>(tensor, file);
  return plain_tensor({tensor.name, ElementType::kI32, tensor.shape, file, tensor.offset});
}

// These tell how a file was quantized, and would be untrue of the next.
bool describes_quantization(std::string_view key) {
  return key.starts_with("quantize.imatrix.") || key.starts_with("hf2q.calibration.") ||
         key == "hf2q.target_bytes";
}

}  // namespace

SourceModel read_gguf_source(const std::filesystem::path& path, bool may_requantize) {
  const GgufFile file = open_model(path).gguf;
  const auto quantized = std::ranges::find_if(file.tensors, is_quantized, &Tensor::type);
  if (quantized != file.tensors.end() && !may_requantize) {
    throw InputError(
        "tensor {} is already quantized, as {}; convert the checkpoint or a 16-bit GGUF, or give "
        "{} to "
        "add the errors of a second rounding",
        quantized->name, info(quantized->type).name, Option::kAllowRequantize);
  }
  const auto has = [&](const std::string& name) { return file.find(name) != nullptr; };
  SourceModel model{.origin = {.name = path.stem().string()},
                    .declaration = declare(file.metadata, has),
                    .files = file.paths,
                    .is_gguf = true};
  if (const auto projector = projector_beside(path); exists(projector)) {
    model.notices.push_back(fmt::format("its projector is not copied; {} {} uses it",
                                        Option::kMmproj, projector.string()));
  }
  for (const MetadataEntry& entry : file.metadata.entries()) {
    if (entry.key.starts_with("split.") || describes_quantization(entry.key)) continue;
    model.metadata.set(entry);
  }

  // Other programs may use the tensors that this one does not.
  std::vector<WeightSpec>& specs = model.declaration.weights;
  for (WeightSpec spec : model.declaration.ignored) {
    if (!has(spec.name)) continue;
    spec.shape = file.find(spec.name)->shape;
    specs.push_back(std::move(spec));
  }

  std::map<const Buffer*, std::shared_ptr<const InputFile>> inputs;
  for (size_t i = 0; i < file.paths.size(); ++i) {
    inputs[file.mappings[i].get()] = std::make_shared<const InputFile>(file.paths[i]);
  }
  for (const WeightSpec& spec : specs) {
    const Tensor& tensor = *file.find(spec.name);
    model.weights.push_back({{source_tensor(tensor, inputs.at(tensor.buffer.get()))}});
  }
  return model;
}

}  // namespace hf2q
