#include "convert/source/checkpoint.h"

#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/option.h"
#include "base/strings.h"
#include "convert/source/checkpoint_settings.h"
#include "convert/source/lora.h"
#include "convert/source/matching.h"
#include "convert/source/mlx_layout.h"
#include "convert/source/projector_source.h"
#include "convert/source/scaled_tensors.h"
#include "convert/source/sentence_modules.h"
#include "convert/source/sharded_tensors.h"
#include "formats/inventory.h"
#include "text/chat/import.h"
#include "text/tokenizer/import.h"
#include "text/tokenizer/keys.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

constexpr const char* kConfigName = "config.json";

void import_chat_template(const fs::path& folder, const fs::path& adapter,
                          const Description& description, SourceModel& model) {
  std::optional<FoundTemplate> found;
  if (!adapter.empty()) found = find_chat_template(adapter);
  if (found) found->origin = "the adapter's " + found->origin;
  if (!found) found = find_chat_template(folder);
  if (!found && description.has_encoding_script) found = template_from_encoding_script(folder);
  if (found) {
    model.metadata.set_string(tokenizer_keys::kChatTemplate, found->source);
    model.notices.push_back("the chat template is from " + found->origin);
    return;
  }
  model.notices.push_back(
      fmt::format("the checkpoint has no {}, so the model will refuse chat; {} adds a template",
                  description.has_encoding_script ? "encoding/encoding_dsv4.py" : "chat template",
                  Option::kChatTemplateFile));
}

// `stored` is empty for an outline.
void add_towers(const fs::path& folder, const Json& config, const SourceTensors& stored,
                const CheckpointOptions& options, SourceModel& model) {
  if (options.text_only) return;
  if (model.declaration.facts.task == ModelTask::kGenerate) {
    model.projector = read_projector(folder, config, stored, options.lora, model);
  }
  for (const std::string tower : {"vision", "audio"}) {
    const auto found = config.find(tower + "_config");
    if (found == config.end() || found->is_null() || (tower == "vision" && model.projector))
      continue;
    model.notices.push_back(fmt::format(
        "the {} tower in config.json is left out, as one that is absent or not supported", tower));
  }
}

SourceModel outline(const fs::path& folder, const Description& description,
                    const CheckpointOptions& options) {
  SourceModel model{.origin = origin_of(folder),
                    .metadata = description.metadata,
                    .declaration = declare(description),
                    .files = {folder / kConfigName}};
  model.metadata.set_string("general.type", "model");
  model.metadata.set_string("general.name", model.origin.name);
  if (!model.origin.repo.empty()) {
    model.metadata.set_string("general.source.repo_url",
                              "https://huggingface.co/" + model.origin.repo);
  }
  // A drafter's tokens are those of its model.
  if (model.declaration.facts.task == ModelTask::kDraft) return model;
  const TokenizerImport files = {folder, model.declaration.facts.vocabulary,
                                 description.end_markers, options.lora};
  import_generation_config(files.folder_of(kGenerationConfigName), files.embedding_rows,
                           model.metadata);
  import_tokenizer(files, model.metadata);
  for (const char* name : {"tokenizer.json", "tokenizer_config.json", kGenerationConfigName}) {
    if (files.folder_of(name) == folder) continue;
    model.notices.push_back(fmt::format("{} is the adapter's", name));
  }
  const ModelTask task = model.declaration.facts.task;
  if (task == ModelTask::kEmbed && !fs::exists(folder / kModulesName)) {
    model.notices.push_back(fmt::format(
        "the checkpoint has no {}, so a text's vector is the mean of its tokens'", kModulesName));
  }
  if (task == ModelTask::kGenerate && !options.has_own_template) {
    import_chat_template(folder, options.lora, description, model);
  }
  return model;
}

// AutoGPTQ gives a bias of zeros to every matrix that it packs.
void drop_idle_biases(const DeclaredModel& declaration, SourceTensors& tensors) {
  std::set<std::string_view> declared;
  for (const WeightSpec& spec : declaration.weights) {
    for (const Source& source : spec.sources) declared.insert(source.name);
  }
  std::erase_if(tensors, [&](const auto& entry) {
    const auto& [name, tensor] = entry;
    if (!name.ends_with(".bias") || declared.contains(name) || tensor->shape().size() != 1) {
      return false;
    }
    const std::vector<float> zeros(tensor->shape()[0]);
    return equal_tensors(*tensor, *computed_tensor(name, tensor->shape(), zeros));
  });
}

// They are read as stored, since floats would round them.
void read_keys_in_tensors(const std::vector<StoredArray>& arrays, SourceTensors& tensors,
                          Description& description) {
  for (const auto& [source_name, key] : description.keys_in_tensors) {
    const auto taken = tensors.extract(source_name);
    if (!taken) continue;
    MetadataEntry entry = *description.metadata.find(key);
    const auto array = std::ranges::find(arrays, taken.mapped()->name(), &StoredArray::name);
    if (array == arrays.end() || array->type != ElementType::kI64 ||
        array->shape != Shape{std::ssize(entry.integers)}) {
      throw InputError("tensor {} should hold {} integers of 64 bits", taken.mapped()->name(),
                       entry.integers.size());
    }
    array->read_bytes(0, std::as_writable_bytes(std::span(entry.integers)));
    description.metadata.set(std::move(entry));
  }
}

std::shared_ptr<SourceModel> read_bundled_drafter(const fs::path& folder, const Json& config,
                                                  const SourceTensors& stored,
                                                  const SourceModel& model) {
  const std::optional<Description> description = describe_bundled_drafter(config, names_of(stored));
  if (!description) return nullptr;
  SourceModel drafter = outline(folder, *description, {});
  drafter.origin.name += "'s drafter";
  drafter.files = model.files;
  drafter.weights =
      match_weights(drafter.declaration, *description, rename_tensors(stored, *description));
  return std::make_shared<SourceModel>(std::move(drafter));
}

// A drafter that cannot be converted does not keep its model from being converted.
void add_drafter(const fs::path& folder, const Json& config, const SourceTensors& stored,
                 SourceModel& model) {
  if (model.declaration.facts.task != ModelTask::kGenerate) return;
  try {
    model.drafter = read_bundled_drafter(folder, config, stored, model);
  } catch (const InputError& error) {
    model.notices.push_back(fmt::format("its drafter is left out: {}", error.what()));
  }
}

size_t count_sources(const SourceModel& model) {
  return std::count_if(model.weights.begin(), model.weights.end(),
                       [](const WeightSource& weight) { return weight.part == 0; });
}

}  // namespace

SourceModel read_checkpoint(const fs::path& folder, const CheckpointOptions& options) {
  const Json config = read_json_file(folder / kConfigName);
  const QuantizationScheme scheme = read_quantization_scheme(folder, config);
  Inventory inventory = read_inventory(folder);
  auto [stored, has_packed] = join_scales(inventory.arrays, scheme);
  join_shards(stored);
  const std::vector<std::string> layout_notices = undo_mlx_layout(stored);
  Description description = describe_checkpoint(config, names_of(stored));
  const std::vector<fs::path> modules = import_sentence_modules(folder, config, description);

  SourceTensors tensors = rename_tensors(stored, description);
  size_t unused = stored.size() - tensors.size();
  for (const auto& [whole, parts] : description.joined_tensors) join_parts(tensors, whole, parts);
  read_keys_in_tensors(inventory.arrays, tensors, description);
  add_module_weights(modules, tensors, inventory.files);
  share_tied_tensor(tensors, description);
  if (!options.lora.empty()) {
    const std::vector<fs::path> files = merge_lora(options.lora, description, tensors);
    if (files.empty()) {
      throw InputError("the adapter in {} changes nothing in the language model",
                       options.lora.string());
    }
    inventory.files.insert(inventory.files.end(), files.begin(), files.end());
    adopt_adapter_vocabulary(options.lora, description);
  }
  const bool was_untied = settle_tied_head(tensors, description);

  SourceModel model = outline(folder, description, options);
  // Being in the header, this is in the receipt: one that lacks it vouches for a misreading.
  if (!layout_notices.empty()) model.metadata.set_string("hf2q.source_layout", "mlx");
  model.notices.insert(model.notices.end(), layout_notices.begin(), layout_notices.end());
  if (has_packed) {
    model.packing = scheme.usual_types.value_or(UsualTypes());
    drop_idle_biases(model.declaration, tensors);
  }
  model.weights = match_weights(model.declaration, description, tensors);
  model.files.insert(model.files.end(), inventory.files.begin(), inventory.files.end());
  add_towers(folder, config, stored, options, model);
  if (model.projector) unused -= count_sources(*model.projector);
  add_drafter(folder, config, stored, model);
  if (model.drafter) {
    for (const WeightSource& weight : model.drafter->weights)
      unused -= weight.part == 0 ? weight.tensors.size() : 0;
  }
  if (unused > 0) {
    model.notices.push_back(
        fmt::format("tensors left out, as no part of the language model: {}", unused));
  }
  // A model that embeds has no head, whatever the checkpoint holds.
  if (was_untied && !model.declaration.is_tied()) {
    model.notices.emplace_back(
        "config.json ties the head to the embedding, but they differ, so both are kept");
  }
  if (!inventory.stray_files.empty()) {
    model.notices.push_back("these files are not part of the model, and are left out: " +
                            join(inventory.stray_files, ", "));
  }
  return model;
}

SourceModel outline_checkpoint(const fs::path& folder, const CheckpointOptions& options) {
  const Json config = read_json_file(folder / kConfigName);
  const QuantizationScheme scheme = read_quantization_scheme(folder, config);
  Description description = describe_checkpoint(config, {});
  import_sentence_modules(folder, config, description);
  if (!options.lora.empty()) adopt_adapter_vocabulary(options.lora, description);
  SourceModel model = outline(folder, description, options);
  model.packing = scheme.usual_types;
  add_towers(folder, config, {}, options, model);
  return model;
}

}  // namespace hf2q
