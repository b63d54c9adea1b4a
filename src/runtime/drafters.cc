#include "runtime/drafters.h"

#include "base/option.h"
#include "engine/speculation/mtp.h"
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
  DraftModelSpec(const ModelFile& model, const RuntimeOptions& options)
      : options_(options), file_(open_model(options.draft_model)) {
    require_generator(file_.facts, file_.path);
    check_same_vocabulary(model, file_);
  }

  std::string name() const override { return "the draft model"; }
  DrafterNeeds needs() const override { return {.own_state_share = kDraftModelShare}; }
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

bool wants_mtp_head(const RuntimeOptions& options) {
  const DrafterKind kind = options.drafter_kind();
  return kind == DrafterKind::kMtp || (kind == DrafterKind::kAuto && options.draft_model.empty());
}

}  // namespace

// A trunk that emits its hidden states runs its last layer for every token, and not only for the
// outputs. On a GPU that chooses other kernels, so there it always does, and the logits keep their
// bits whatever the drafter.
ModelFile open_for_drafter(const RuntimeOptions& options) {
  return open_model(options, wants_mtp_head(options) || uses_gpu(options));
}

std::unique_ptr<DrafterSpec> choose_drafter(const ModelFile& model, const RuntimeOptions& options) {
  const DrafterKind kind = options.drafter_kind();
  if (kind == DrafterKind::kMtp && !model.mtp_head) {
    throw UsageError("{} mtp: {} has no MTP head", Option::kDrafter, model.path.string());
  }
  if (kind == DrafterKind::kOff || model.facts.task != ModelTask::kGenerate) return nullptr;
  if (!options.draft_model.empty()) return std::make_unique<DraftModelSpec>(model, options);
  if (!wants_mtp_head(options) || !model.mtp_head) return fallback_drafter();
  std::unique_ptr<DrafterSpec> mtp = mtp_drafter_spec(model);
  if (mtp->needs().are_met_by(model.graph)) return mtp;
  if (kind == DrafterKind::kAuto) return fallback_drafter();
  throw InputError("an MTP head needs a model with both full and linear attention");
}

std::unique_ptr<DrafterSpec> fallback_drafter() { return std::make_unique<NgramSpec>(); }

}  // namespace hf2q
