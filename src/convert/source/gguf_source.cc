#include "convert/source/gguf_source.h"

#include <map>

#include "base/error.h"
#include "base/option.h"
#include "loader/model_file.h"
#include "loader/projector_file.h"

namespace hf2q {
namespace {

ElementType element_type(const Tensor& tensor) {
  switch (tensor.type) {
    case DType::kF32: return ElementType::kF32;
    case DType::kF16: return ElementType::kF16;
    case DType::kBF16: return ElementType::kBF16;
    case DType::kI32: return ElementType::kI32;
    default:
      throw InputError(
          "tensor {} is already quantized, as {}; convert the checkpoint or a 16-bit GGUF",
          tensor.name, info(tensor.type).name);
  }
}

}  // namespace

SourceModel read_gguf_source(const std::filesystem::path& path) {
  const GgufFile file = open_model(path).gguf;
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
    if (!entry.key.starts_with("split.")) model.metadata.set(entry);
  }

  // Other programs may use the tensors that this one does not.
  std::vector<WeightSpec>& specs = model.declaration.weights;
  for (WeightSpec spec : model.declaration.ignored) {
    if (!has(spec.name)) continue;
    spec.shape = file.find(spec.name)->shape;
    specs.push_back(std::move(spec));
  }

  // Reading through the mappings would leave the whole file resident.
  std::map<const Buffer*, std::shared_ptr<const InputFile>> inputs;
  for (size_t i = 0; i < file.paths.size(); ++i) {
    inputs[file.mappings[i].get()] = std::make_shared<const InputFile>(file.paths[i]);
  }
  for (const WeightSpec& spec : specs) {
    const Tensor& tensor = *file.find(spec.name);
    model.weights.push_back({{plain_tensor({tensor.name, element_type(tensor), tensor.shape,
                                            inputs.at(tensor.buffer.get()), tensor.offset})}});
  }
  return model;
}

}  // namespace hf2q
