#include "runtime/find_projector.h"

#include "base/error.h"
#include "base/log.h"
#include "base/option.h"
#include "hub/hosted_gguf.h"
#include "hub/ollama_store.h"
#include "loader/projector_file.h"
#include "runtime/open_model.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> usual_projector(const fs::path& model) {
  const fs::path beside = projector_beside(model);
  if (fs::exists(beside)) return beside;
  const std::optional<fs::path> hosted = hub::projector_in_snapshot(model);
  return hosted ? hosted : hub::projector_in_ollama_store(model);
}

std::optional<fs::path> find_projector(const ModelFile& model, const RuntimeOptions& options) {
  if (options.mmproj == kNoProjector) return std::nullopt;
  if (options.mmproj.empty()) {
    return model.facts.task == ModelTask::kGenerate ? usual_projector(model.path) : std::nullopt;
  }
  if (model.facts.task != ModelTask::kGenerate) {
    throw UsageError("{} is for models that generate, and this one does not", Option::kMmproj);
  }
  return options.mmproj;
}

}  // namespace

void attach_projector(ModelFile& model, const RuntimeOptions& options) {
  const std::optional<fs::path> path = find_projector(model, options);
  if (!path) {
    if (options.image_tokens) {
      throw UsageError("{} needs a model with a projector", Option::kImageTokens);
    }
    return;
  }
  try {
    model.projector = std::make_shared<ProjectorFile>(
        open_projector(read_gguf(*path), model, options.image_tokens));
  } catch (const InputError& error) {
    // One that merely shares the model's repository may be for another of its models.
    if (options.mmproj.empty() && !options.image_tokens && *path != projector_beside(model.path)) {
      log::warning("cannot use {} as the projector: {}; the model will not see images",
                   path->string(), error.what());
      return;
    }
    throw InputError("cannot use {} as the projector of {}: {}; {} {} runs without one",
                     path->string(), model.path.string(), error.what(), Option::kMmproj,
                     kNoProjector);
  }
  const Projector& projector = model.projector->projector;
  model.options.images = projector.use;
  record_again(model, options);
  log::info("seeing images with {}, at up to {} tokens each", path->string(),
            projector.layout.max_tokens());
}

uint64_t projector_bytes(const RuntimeOptions& options) {
  std::error_code absent;
  const uint64_t bytes =
      fs::file_size(options.mmproj.empty() ? usual_projector(options.model).value_or("")
                                           : fs::path(options.mmproj),
                    absent);
  return absent ? 0 : bytes;
}

}  // namespace hf2q
