#include "convert/source/projector_source.h"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/option.h"
#include "convert/source/lora.h"
#include "convert/source/matching.h"
#include "models/projector.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

// transformers 5 saves it inside the whole processor's config, and looks there first.
std::optional<Json> read_image_processor(const fs::path& folder) {
  if (const fs::path path = folder / "processor_config.json"; fs::exists(path)) {
    const Json whole = read_json_file(path);
    if (whole.contains("image_processor")) return whole["image_processor"];
  }
  const fs::path path = folder / "preprocessor_config.json";
  if (!fs::exists(path)) return std::nullopt;
  return std::make_optional<Json>(read_json_file(path));
}

// A tensor of one value is a bound to clip at. Checkpoints say "none" with an infinity.
void make_bounds_finite(SourceTensors& tensors) {
  for (auto& [name, tensor] : tensors) {
    if (element_count(tensor->shape()) != 1) continue;
    float bound = 0;
    tensor->read_run({0, 1}, {&bound, 1});
    if (!std::isinf(bound)) continue;
    tensor = computed_tensor(tensor->name(), tensor->shape(),
                             {std::copysign(std::numeric_limits<float>::max(), bound)});
  }
}

// As it will be in the text model's file; zeros for an outline.
std::vector<double> text_norm(const SourceModel& text) {
  const std::vector<WeightSpec>& specs = text.declaration.weights;
  const auto spec = std::find_if(specs.begin(), specs.end(),
                                 [](const WeightSpec& one) { return one.name == kTextNormWeight; });
  std::vector<float> values(element_count(spec->shape));
  if (!text.weights.empty()) {
    text.weights[spec - specs.begin()].tensors[0]->read_run({0, std::ssize(values)}, values);
    for (float& value : values) value += spec->transform.map == ValueMap::kAddOne ? 1 : 0;
  }
  return {values.begin(), values.end()};
}

std::shared_ptr<SourceModel> read(const fs::path& folder, const Json& config,
                                  const SourceTensors& stored, const fs::path& lora,
                                  const SourceModel& text) {
  const std::optional<Json> processor = read_image_processor(folder);
  const std::optional<Description> description =
      describe_projector(config, processor.value_or(Json::object()), names_of(stored));
  if (!description) return nullptr;

  SourceModel model{.origin = text.origin,
                    .metadata = description->metadata,
                    .declaration = declare(*description),
                    .files = text.files};
  model.origin.name += "'s projector";
  model.metadata.set_string("general.type", "mmproj");
  model.metadata.set_string("general.name", text.origin.name);
  model.metadata.set_reals(std::string(kTextNormKey), text_norm(text));
  if (!processor) {
    model.notices.emplace_back(
        "the checkpoint has no image processor's config, so images get the family's usual sizes");
  }
  if (!stored.empty()) {
    SourceTensors tensors = rename_tensors(stored, *description);
    if (!lora.empty()) merge_lora(lora, *description, tensors);
    make_bounds_finite(tensors);
    model.weights = match_weights(model.declaration, *description, tensors);
  }
  return std::make_shared<SourceModel>(std::move(model));
}

}  // namespace

std::shared_ptr<SourceModel> read_projector(const fs::path& folder, const Json& config,
                                            const SourceTensors& stored, const fs::path& lora,
                                            const SourceModel& text) {
  if (!config.contains("vision_config")) return nullptr;
  try {
    return read(folder, config, stored, lora, text);
  } catch (const InputError& error) {
    throw tower_error(error);
  }
}

InputError tower_error(const InputError& cause) {
  return InputError("the vision tower cannot be converted: {}; {} leaves it out", cause.what(),
                    Option::kTextOnly);
}

}  // namespace hf2q
