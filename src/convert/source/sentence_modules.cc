#include "convert/source/sentence_modules.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json_field.h"
#include "base/strings.h"
#include "formats/inventory.h"
#include "models/answer_score.h"
#include "models/config/settings.h"
#include "models/embedding.h"
#include "text/chat/import.h"
#include "text/jinja/template.h"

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

std::string default_prompt(const JsonField& whole) {
  const JsonField name = whole["default_prompt_name"];
  return name ? whole["prompts"][name.text()].text() : "";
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
  modules.prompt = default_prompt(whole);
  return modules;
}

// The chat that sentence-transformers makes of a pair, with a place for each of the two.
std::string render_pair(const fs::path& folder) {
  const JsonField model = JsonField::of_file(folder, "sentence_bert_config.json");
  const std::optional<FoundTemplate> found = find_chat_template(folder);
  if (!found || !model["modality_config"]["message"]) {
    throw InputError("a LogitScore module needs a chat template that joins a query and a document");
  }
  const bool is_flat = model["modality_config"]["message"]["format"].text_or("") == "flat";
  Json messages = Json::array();
  const auto add = [&](const char* role, std::string_view text) {
    messages.push_back(
        {{"role", role},
         {"content", is_flat ? Json(text) : Json::array({{{"type", "text"}, {"text", text}}})}});
  };
  const std::string prompt =
      default_prompt(JsonField::of_file(folder, "config_sentence_transformers.json"));
  if (!prompt.empty()) add("system", prompt);
  add("query", kQueryPlace);
  add("document", kDocumentPlace);

  jinja::Dict variables;
  const auto set = [&](std::string_view name, const Json& value) {
    variables.set(name, jinja::Value::from_json(dump_json(value), name));
  };
  set("messages", messages);
  for (const auto& [name, token] : JsonField::of_file(folder, "tokenizer_config.json").members()) {
    if (name.ends_with("_token")) set(name, (token.is_object() ? token["content"] : token).json());
  }
  for (const auto& [name, value] : model["processing_kwargs"]["chat_template"].members())
    set(name, value.json());
  return jinja::Template(found->source).render(variables).text.bytes();
}

void import_logit_score(const fs::path& folder, const JsonField& settings,
                        Description& description) {
  const int vocabulary = Settings(description.metadata).vocabulary();
  const auto token = [&](const char* key) {
    return static_cast<Token>(settings[key].index(vocabulary));
  };
  describe_answer_score(token("true_token_id"), token("false_token_id"), render_pair(folder),
                        description);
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

  if (task == ModelTask::kGenerate && list.length() == 2 && kind(1) == "LogitScore") {
    import_logit_score(folder, settings(1), description);
    return {};
  }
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
