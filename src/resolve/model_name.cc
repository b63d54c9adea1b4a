#include "resolve/model_name.h"

#include <algorithm>

#include "base/error.h"
#include "base/log.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "hub/model_store.h"

namespace hf2q {

NamedLocation locate_named(const std::string& model, const std::string& state_root) {
  std::error_code unreadable;
  if (std::filesystem::exists(model, unreadable)) return std::filesystem::path(model);
  const hub::ModelStore store(state_root);
  const std::optional<hub::OllamaModel> in_ollama = hub::find_ollama_model(model);
  if (const std::optional<hub::ModelReference> reference = hub::parse_model_reference(model)) {
    const bool was_run = std::ranges::count(store.repositories(), reference->repo) > 0;
    if (!in_ollama || (was_run && reference->quant != "latest")) return *reference;
  }
  std::vector<std::string> names;
  for (const hub::StoredModel& stored : store.list()) {
    if (stored.repo.empty() && stored.id == model) return stored.path;
    names.push_back(stored.id);
  }
  if (in_ollama) return *in_ollama;
  for (const hub::OllamaModel& other : hub::ollama_models()) names.push_back(other.short_name());
  const std::string guess = did_you_mean(model, names);
  const bool may_be_ollamas = model.find('/') == model.npos && !model.ends_with(".gguf");
  throw UnknownModel(
      "\"{}\" is not a file, a folder, a model in `hf2q list` or a repository's owner/name{}",
      model,
      guess.empty() && may_be_ollamas ? "; hf2q downloads from huggingface.co, and not from Ollama"
                                      : guess);
}

void explain_modelfile(const hub::OllamaModel& model) {
  const hub::Modelfile file = hub::read_modelfile(model);
  if (!file.read.empty()) {
    log::info("the Modelfile of {} sets {}, which only `hf2q run` applies", model.name,
              join(file.read, ", "));
  }
  if (!file.unread.empty()) {
    log::warning("the Modelfile of {} sets {}, which hf2q does not apply", model.name,
                 join(file.unread, ", "));
  }
}

}  // namespace hf2q
