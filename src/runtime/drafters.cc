#include "runtime/drafters.h"

#include "base/files.h"
#include "base/log.h"
#include "base/option.h"
#include "hub/gguf_names.h"
#include "hub/hosted_gguf.h"
#include "runtime/device.h"
#include "runtime/open_model.h"

namespace hf2q {
namespace {

// A draft model's part of the memory for state.
constexpr double kDraftModelShare = 0.25;

constexpr int kMinDraftContext = 4096;

class NgramSpec final : public DrafterSpec {
 public:
  std::string name() const override { return "n-gram lookup"; }

  std::unique_ptr<Drafter> compile(const CompiledModel& /*model*/) const override {
    return make_ngram_drafter();
  }
};

class DraftModelSpec final : public DrafterSpec {
 public:
  DraftModelSpec(const ModelFile& model, ModelFile file, const RuntimeOptions& options)
      : options_(options), file_(std::move(file)) {
    require_generator(file_.facts, file_.path);
    check_same_vocabulary(model, file_);
  }

  std::string name() const override { return "the draft model"; }
  double own_state_share() const override { return kDraftModelShare; }
  MappedFiles files() const override { return file_.gguf.mappings; }

  // A GPU may be left with nothing to spare, so there it needs room for a short sequence.
  uint64_t memory_needed(const Backend& backend, const Limits& limits) const override {
    if (!backend.device().is_gpu()) return file_.tensor_bytes();
    const Demand demand = {.workload = {.step_rows = limits.rows, .sequences = limits.chunks}};
    const int context = std::min({limits.context, file_.facts.context, kMinDraftContext});
    return backend.memory_needed(file_.graph, min_limits(file_.graph, demand, context));
  }

  std::unique_ptr<Drafter> compile(const CompiledModel& model) const override {
    return make_model_drafter(
        compile_model(file_, model.backend, fit_beside(file_, model, kDraftModelShare, options_)));
  }

 private:
  const RuntimeOptions& options_;
  ModelFile file_;
};

class TrainedSpec final : public DrafterSpec {
 public:
  explicit TrainedSpec(const ModelFile& model)
      : facts_(model.drafter.value()), file_(model.drafter_file) {}

  std::string name() const override {
    return file_ ? fmt::format("{} from {}", facts_.name, file_->path.string()) : facts_.name;
  }

  MappedFiles files() const override { return file_ ? file_->gguf.mappings : MappedFiles(); }

  std::unique_ptr<Drafter> compile(const CompiledModel& model) const override {
    return make_trained_drafter(facts_, *model.program);
  }

 private:
  DraftFacts facts_;
  std::shared_ptr<const ModelFile> file_;
};

std::unique_ptr<DrafterSpec> attach_trained(ModelFile& model, ModelFile file,
                                            const RuntimeOptions& options) {
  check_same_vocabulary(model, file);
  model.drafter_file = std::make_shared<const ModelFile>(std::move(file));
  try {
    record_again(model, options);
  } catch (const InputError& error) {
    throw InputError("cannot use {} as the drafter of {}: {}",
                     std::exchange(model.drafter_file, nullptr)->path.string(), model.path.string(),
                     error.what());
  }
  return std::make_unique<TrainedSpec>(model);
}

// Only the default and `auto` look for one.
std::optional<std::filesystem::path> usual_drafter(const RuntimeOptions& options) {
  if (options.drafter_kind() != DrafterKind::kAuto) return std::nullopt;
  const std::filesystem::path beside = drafter_beside(options.model);
  return std::filesystem::exists(beside) ? beside : hub::drafter_in_snapshot(options.model);
}

// Nobody asked for it, so one that is of no use costs only a warning.
std::unique_ptr<DrafterSpec> attach_usual_drafter(ModelFile& model, const RuntimeOptions& options) {
  const std::optional<std::filesystem::path> path = usual_drafter(options);
  if (!path) return nullptr;
  try {
    ModelFile file = open_model(*path);
    if (file.facts.task != ModelTask::kDraft)
      throw InputError("{} is not a trained drafter", path->string());
    return attach_trained(model, std::move(file), options);
  } catch (const InputError& error) {
    log::warning("{}; the model runs without it", error.what());
    record_again(model, options);
    return nullptr;
  }
}

}  // namespace

std::unique_ptr<DrafterSpec> attach_drafter(ModelFile& model, const RuntimeOptions& options) {
  const DrafterKind kind = options.drafter_kind();
  if (kind == DrafterKind::kMtp && !model.facts.has_mtp_head) {
    throw UsageError("{} mtp: {} has no MTP head", Option::kDrafter, model.path.string());
  }
  if (model.facts.task != ModelTask::kGenerate) return nullptr;
  // An MTP head makes the last layer run for every token, and on a GPU that chooses other kernels.
  // So there it always does, and the logits keep their bits whatever the drafter.
  model.graph.keeps_last_layer_whole = model.options.as_with_mtp_head =
      model.facts.has_mtp_head && uses_gpu(options);
  if (kind == DrafterKind::kOff) return nullptr;
  if (!options.draft_model.empty()) {
    ModelFile file = open_model(options.draft_model);
    if (file.facts.task == ModelTask::kDraft)
      return attach_trained(model, std::move(file), options);
    return std::make_unique<DraftModelSpec>(model, std::move(file), options);
  }
  if (auto usual = attach_usual_drafter(model, options)) return usual;
  if (kind == DrafterKind::kNgram || !model.facts.has_mtp_head) return fallback_drafter();
  model.options.mtp_head = true;
  record_again(model, options);
  return std::make_unique<TrainedSpec>(model);
}

uint64_t drafter_bytes(const RuntimeOptions& options) {
  const std::string path = options.draft_model.empty()
                               ? usual_drafter(options).value_or("").string()
                               : options.draft_model;
  if (path.empty()) return 0;
  uint64_t bytes = 0;
  for (const std::string& part : hub::gguf_parts(path)) bytes += InputFile(part).size();
  return bytes;
}

std::unique_ptr<DrafterSpec> fallback_drafter() { return std::make_unique<NgramSpec>(); }

}  // namespace hf2q
