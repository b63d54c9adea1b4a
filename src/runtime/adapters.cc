#include "runtime/adapters.h"

#include <algorithm>

#include "base/error.h"
#include "base/log.h"
#include "base/option.h"
#include "base/strings.h"
#include "formats/inventory.h"
#include "loader/lora/peft_folder.h"
#include "loader/lora/read_adapter.h"
#include "text/chat/import.h"
#include "text/tokenizer/import.h"
#include "text/tokenizer/keys.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

class AdaptedGenerator final : public Generator {
 public:
  AdaptedGenerator(std::shared_ptr<Generator> engine, AdapterChoice adapter)
      : engine_(std::move(engine)), adapter_(std::move(adapter)) {}

  Submission submit(GenerationRequest request, GenerationListener listener) override {
    request.adapter = adapter_;
    return engine_->submit(std::move(request), std::move(listener));
  }

  void cancel(RequestId id) override { engine_->cancel(id); }
  int context() const override { return engine_->context(); }
  int vocabulary() const override { return engine_->vocabulary(); }
  bool healthy() const override { return engine_->healthy(); }

 private:
  std::shared_ptr<Generator> engine_;
  AdapterChoice adapter_;
};

// A fine-tune may rename reserved tokens, and end its turns with another one.
std::shared_ptr<const Tokenizer> tokenizer_for(const AdapterOption& adapter,
                                               const ModelFile& model) {
  const Tokenizer& base = *model.tokenizer;
  Metadata metadata;
  import_tokenizer({.folder = adapter.path, .embedding_rows = base.size()}, metadata);
  std::vector<int64_t> stops(base.stop_tokens().begin(), base.stop_tokens().end());
  if (metadata.contains(tokenizer_keys::kStopTokens)) {
    std::ranges::copy(metadata.integers(tokenizer_keys::kStopTokens), std::back_inserter(stops));
  }
  metadata.set_integers(tokenizer_keys::kStopTokens, std::move(stops));
  const auto own = std::make_shared<const Tokenizer>(metadata);

  bool differs = !std::ranges::equal(own->stop_tokens(), base.stop_tokens());
  for (Token token = 0; token < base.size(); ++token) {
    if (own->piece(token) == base.piece(token)) continue;
    differs = true;
    if (own->kind(token) == TokenKind::kNormal && base.kind(token) == TokenKind::kNormal) {
      throw InputError("its token {} is not the model's; is it for another model?", token);
    }
    if (base.kind(token) != TokenKind::kUnused) continue;
    if (std::ranges::count(own->stop_tokens(), token) > 0) {
      throw InputError(
          "it ends a reply with {}, a new token, so it can only be merged, by "
          "converting its base with {}",
          own->piece(token), Option::kLora);
    }
    log::warning("the adapter {} adds the token {}, which is never sampled", adapter.name,
                 own->piece(token));
  }
  return differs ? own : model.tokenizer;
}

// Models of one shape cannot be told apart, and their copies go by many names.
void warn_of_another_base(const AdapterOption& adapter, const Metadata& model) {
  const auto letters = [](const std::string& name) {
    std::string kept = ascii_lower(name);
    std::erase_if(kept, [](unsigned char c) { return std::isalnum(c) == 0; });
    return kept;
  };
  const std::string base = read_peft_base(adapter.path).name;
  if (base.empty() || !model.contains("general.name")) return;
  const std::string& name = model.string("general.name");
  // A folder of a Hub cache has the repository's name before its commit.
  if (letters(base.substr(0, base.rfind("/snapshots/"))).ends_with(letters(name))) return;
  log::warning("the adapter {} was trained on {}, and this model is {}", adapter.name, base, name);
}

void read_folder_settings(const AdapterOption& adapter, const ModelFile& model,
                          const RuntimeOptions& options, AttachedAdapter& attached) {
  const fs::path folder = adapter.path;
  warn_of_another_base(adapter, model.gguf.metadata);
  if (!model.tokenizer) return;
  if (fs::exists(folder / "tokenizer.json")) {
    attached.tokenizer = tokenizer_for(adapter, model);
  } else if (fs::exists(folder / "tokenizer_config.json")) {
    log::warning("the adapter {} has no tokenizer.json, so its tokens are the model's",
                 adapter.name);
  }
  if (fs::exists(folder / "generation_config.json")) {
    log::warning(
        "the adapter {} has the model's sampling defaults, and not those of its "
        "generation_config.json",
        adapter.name);
  }
  const std::optional<FoundTemplate> found = find_chat_template(folder);
  if (!found || !options.chat_template_file.empty()) return;
  log::info("the chat template of the adapter {} is from its {}", adapter.name, found->origin);
  attached.chat_template = found->source;
}

}  // namespace

std::vector<AttachedAdapter> attach_adapters(ModelFile& model, const RuntimeOptions& options) {
  if (options.adapters.empty()) return {};
  if (model.facts.task != ModelTask::kGenerate) {
    throw UsageError("{} is for models that generate, and this one does not", Option::kLora);
  }
  std::vector<Adapter> adapters;
  std::vector<AttachedAdapter> attached;
  for (const AdapterOption& option : options.adapters) {
    try {
      const Adapter& adapter =
          adapters.emplace_back(Adapter{option.name, read_updates(option.path, model)});
      attached.push_back({.name = option.name,
                          .choice = {static_cast<int>(adapters.size()), identify(adapter)},
                          .tokenizer = model.tokenizer});
      if (fs::is_directory(option.path))
        read_folder_settings(option, model, options, attached.back());
      log::info("the adapter {} updates {} matrices", option.name, adapter.updates.size());
    } catch (const InputError& error) {
      throw InputError("cannot use {} as the adapter {}: {}", option.path, option.name,
                       error.what());
    }
  }
  apply_adapters(model.graph, adapters);
  return attached;
}

std::vector<LoadedModel> as_adapted(const LoadedModel& model,
                                    const std::vector<AttachedAdapter>& adapters) {
  std::vector<LoadedModel> all;
  for (const AttachedAdapter& adapter : adapters) {
    LoadedModel& adapted = all.emplace_back(model);
    adapted.adapter_name = adapter.name;
    adapted.generator = std::make_shared<AdaptedGenerator>(model.generator, adapter.choice);
    adapted.tokenizer = adapter.tokenizer;
    if (adapter.chat_template) {
      adapted.metadata.set_string(tokenizer_keys::kChatTemplate, *adapter.chat_template);
    }
  }
  return all;
}

uint64_t adapter_bytes(const RuntimeOptions& options) {
  uint64_t bytes = 0;
  for (const AdapterOption& adapter : options.adapters) {
    const std::vector<fs::path> files = fs::is_directory(adapter.path)
                                            ? read_adapter_inventory(adapter.path).files
                                            : std::vector<fs::path>{adapter.path};
    for (const fs::path& file : files) bytes += InputFile(file).size();
  }
  return bytes;
}

}  // namespace hf2q
