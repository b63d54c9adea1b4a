#include "convert/source/sentence_modules.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json_field.h"
#include "base/strings.h"
#include "convert/source/inventory.h"
#include "models/config/settings.h"
#include "models/embedding.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

// "Tanh", of "torch.nn.modules.activation.Tanh". The path between changes from release to release.
// A class from any other package keeps its whole name, and so matches none that we know.
std::string class_name(const JsonField& field, std::string_view package) {
  const std::string& name = field.text();
  return name.starts_with(package) ? name.substr(name.rfind('.') + 1) : name;
}

// A setting that must be absent, or as sentence-transformers has it by default.
void require_default(const JsonField& field, const Json& usual) {
  if (!field || field.json() == usual) return;
  field.fail(
      fmt::format("is {}, but only {} is supported", dump_json(field.json()), dump_json(usual)));
}

void require_sentence_embedding(const JsonField& settings) {
  require_default(settings["module_input_name"], "sentence_embedding");
  require_default(settings["module_output_name"], "sentence_embedding");
}

// The modes that are on. Older files have a flag for each.
std::vector<std::string> pooling_modes(const JsonField& settings) {
  const JsonField mode = settings["pooling_mode"];
  if (mode.is_text()) return {mode.text()};
  std::vector<std::string> modes;
  for (size_t i = 0; i < mode.length(); ++i) modes.push_back(mode[i].text());
  for (const auto& [key, flag] : settings.members()) {
    std::string_view name = key;
    if (consume_prefix(name, "pooling_mode_") && flag.boolean().value_or(false)) {
      modes.emplace_back(name);
    }
  }
  return modes;
}

Pooling read_pooling(const JsonField& settings, bool has_prompt) {
  if (has_prompt) require_default(settings["include_prompt"], true);
  const std::string mode = join(pooling_modes(settings), " and ");
  if (mode == "mean" || mode == "mean_tokens") return Pooling::kMean;
  if (mode == "cls" || mode == "cls_token") return Pooling::kFirst;
  if (mode == "lasttoken") return Pooling::kLast;
  settings.fail(fmt::format("pools by {}, but only mean, cls or lasttoken is supported",
                            mode.empty() ? "nothing" : mode));
}

DenseModule read_projection(const JsonField& settings) {
  require_sentence_embedding(settings);
  require_default(settings["use_residual"], false);
  const JsonField activation = settings["activation_function"];
  const std::string name = activation ? class_name(activation, "torch.nn.") : "Tanh";
  if (name != "Tanh" && name != "Identity") {
    activation.fail(fmt::format("is {}, but only Tanh and Identity are supported", name));
  }
  const int64_t width = *settings["out_features"].required().integer(0, kSize.maximum);
  return {static_cast<int>(width), settings["bias"].boolean().value_or(true), name == "Tanh"};
}

// The settings of the first module, and of the whole.
SentenceModules read_text_settings(const fs::path& folder) {
  const JsonField model = JsonField::of_file(folder, "sentence_bert_config.json");
  const JsonField tokenizer = JsonField::of_file(folder, "tokenizer_config.json");
  if (!tokenizer["do_lower_case"].boolean().value_or(false))
    require_default(model["do_lower_case"], false);
  require_default(model["transformer_task"], "feature-extraction");
  require_default(model["processing_kwargs"], Json::object());
  require_default(model["modality_config"]["message"], nullptr);

  SentenceModules modules;
  const JsonField limit =
      model["max_seq_length"] ? model["max_seq_length"] : tokenizer["model_max_length"];
  if (limit && !limit.json().is_number()) limit.fail_type("a number");
  // A tokenizer with no limit has 1e30.
  if (limit && limit.json() <= kSize.maximum) modules.max_tokens = limit.json().get<int>();

  const JsonField whole = JsonField::of_file(folder, "config_sentence_transformers.json");
  require_default(whole["truncate_dim"], nullptr);
  if (const JsonField name = whole["default_prompt_name"]; name) {
    modules.prompt = whole["prompts"][name.text()].text();
  }
  return modules;
}

std::string module_folder(const JsonField& module) {
  const std::string& name = module["path"].text();
  if (name.empty() || name.find_first_of("./") != std::string::npos) {
    module["path"].fail("should name a folder of the checkpoint");
  }
  return name;
}

}  // namespace

std::vector<fs::path> import_sentence_modules(const fs::path& folder, const Json& config,
                                              Description& description) {
  if (!fs::exists(folder / kModulesName)) return {};
  const JsonField list = JsonField::of_file(folder, kModulesName);
  const auto kind = [&](size_t i) { return class_name(list[i]["type"], "sentence_transformers."); };
  const auto refuse = [&](size_t i, std::string_view expected) {
    list[i].fail(fmt::format("is a {} module, but only {} is supported there", kind(i), expected));
  };
  const auto settings = [&](size_t i) {
    return JsonField::of_file(folder, module_folder(list[i]) + "/config.json");
  };
  if (kind(0) != "Transformer") refuse(0, "Transformer");
  require_default(list[0]["path"], "");
  const ModelTask task = task_of(description.metadata);
  if (task == ModelTask::kRerank && list.length() == 1) return {};
  if (task == ModelTask::kGenerate)
    require_default(JsonField(config, "config.json")["is_causal"], true);

  if (kind(1) != "Pooling") refuse(1, "Pooling");
  SentenceModules modules = read_text_settings(folder);
  modules.pooling = read_pooling(settings(1), !modules.prompt.empty());
  std::vector<fs::path> weight_folders;
  for (size_t i = 2; i < list.length(); ++i) {
    if (kind(i) == "Dense") {
      modules.projections.push_back(read_projection(settings(i)));
      weight_folders.push_back(folder / module_folder(list[i]));
    } else if (kind(i) == "Normalize" && i + 1 == list.length()) {
      require_sentence_embedding(settings(i));
      modules.normalized = true;
    } else if (kind(i) != "Dropout") {
      refuse(i, "Dense, or Normalize at the end,");
    }
  }
  describe_sentence_modules(modules, description);
  return weight_folders;
}

void add_module_weights(const std::vector<fs::path>& folders, SourceTensors& tensors,
                        std::vector<fs::path>& files) {
  for (int i = 0; i < std::ssize(folders); ++i) {
    const Inventory inventory = read_inventory(folders[i]);
    files.insert(files.end(), inventory.files.begin(), inventory.files.end());
    for (const StoredArray& array : inventory.arrays) {
      tensors.emplace(projection_name(i) + "." + array.name, plain_tensor(array));
    }
  }
}

}  // namespace hf2q
