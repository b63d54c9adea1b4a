#include "runtime/open_model.h"

#include "base/error.h"
#include "graph/kv_compression.h"
#include "runtime/device.h"

namespace hf2q {

ModelFile open_model(const RuntimeOptions& options, bool mtp_head) {
  const ModelOptions recording = {.cache_rounding = options.cache_rounding,
                                  .embed = options.embed,
                                  .mtp_head = mtp_head,
                                  .context = options.context};
  ModelFile model = open_model(options.model, recording);
  compress_kv(model.graph, options.kv_bits.value_or(16));
  if (model.mtp_head) compress_kv(*model.mtp_head, options.kv_bits.value_or(16));
  return model;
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
