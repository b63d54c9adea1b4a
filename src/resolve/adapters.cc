#include "resolve/adapters.h"

#include "base/error.h"
#include "base/log.h"
#include "base/option.h"
#include "formats/inventory.h"
#include "hub/model_files.h"
#include "loader/lora/peft_folder.h"
#include "resolve/fetch_gguf.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFilesBesideAnAdapter[] = {
    "tokenizer.json",        "tokenizer_config.json", "special_tokens_map.json",
    "chat_template.jinja",   "chat_template.json",    "additional_chat_templates/tool_use.jinja",
    "generation_config.json"};

}  // namespace

bool is_adapter(const fs::path& folder) {
  return fs::exists(folder / kPeftConfigName) && !has_model_weights(folder);
}

bool is_adapter(hub::Repository& repository) {
  return !hub::has_checkpoint(repository) && repository.contains(kPeftConfigName);
}

fs::path download_adapter(hub::Repository& repository) {
  const char* const preferred = "adapter_model.safetensors";
  const char* const older = "adapter_model.bin";
  const bool is_older = !repository.contains(preferred) && repository.contains(older);
  std::vector<std::string> names = {kPeftConfigName, is_older ? older : preferred};
  for (const char* name : kFilesBesideAnAdapter) {
    if (repository.contains(name)) names.emplace_back(name);
  }
  repository.download(names);
  repository.remember_revision();
  return repository.folder();
}

ModelLocation locate_base(const fs::path& adapter, bool is_local) {
  const PeftBase base = read_peft_base(adapter);
  if (!base.name.empty()) log::info("the adapter's base model is {}", base.name);
  std::error_code unreadable;
  if (is_local && fs::is_directory(base.name, unreadable)) return fs::path(base.name);
  if (std::optional<hub::ModelReference> reference = hub::parse_model_reference(base.name)) {
    if (!base.revision.empty()) {
      hub::require_relative_name(base.revision, "the adapter's revision");
      reference->revision = base.revision;
    }
    return *reference;
  }
  throw InputError("{} is an adapter, and {}; convert its base model with {} {}", adapter.string(),
                   base.name.empty() ? "does not name its base"
                                     : fmt::format("its base, {}, is not here", base.name),
                   Option::kLora, adapter.string());
}

void resolve_adapters(RuntimeOptions& options) {
  for (AdapterOption& adapter : options.adapters) {
    ModelLocation location = locate_model(adapter.path);
    if (const auto* reference = std::get_if<hub::ModelReference>(&location)) {
      hub::Repository repository(*reference);
      location = reference->file.empty() ? download_adapter(repository)
                                         : fetch_gguf(repository, reference->file);
    }
    adapter.path = fs::absolute(std::get<fs::path>(location)).string();
  }
}

}  // namespace hf2q
