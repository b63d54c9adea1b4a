#include "runtime/open_model.h"

#include "base/error.h"
#include "base/option.h"
#include "graph/kv_compression.h"
#include "runtime/device.h"

namespace hf2q {

ModelFile open_model(const RuntimeOptions& options) {
  const ModelOptions recording = {
      .cache_rounding = options.cache_rounding, .embed = options.embed, .context = options.context};
  ModelFile model = open_model(options.model, recording);
  if (model.facts.task == ModelTask::kDraft) {
    throw InputError("{} is a drafter, which {} takes beside its model", model.path.string(),
                     Option::kDraftModel);
  }
  compress_kv(model.graph, options.kv_bits.value_or(16));
  return model;
}

void record_again(ModelFile& model, const RuntimeOptions& options) {
  record_again(model);
  compress_kv(model.graph, options.kv_bits.value_or(16));
}

void require_generator(const ModelFacts& facts, const std::filesystem::path& path) {
  if (facts.task == ModelTask::kGenerate) return;
  throw InputError("{} cannot generate text; `hf2q serve` answers {} with it", path.string(),
                   facts.task == ModelTask::kEmbed ? "/v1/embeddings" : "/v1/rerank");
}

CompiledModel place_and_compile(ModelFile& model, const RuntimeOptions& options,
                                Workload workload) {
  require_generator(model.facts, model.path);
  const DeviceChoice device = choose_device(model, options, workload);
  return compile_model(model, device.backend, device.limits);
}

}  // namespace hf2q
