#include "cli/open_model.h"

#include "base/error.h"
#include "cli/device.h"
#include "cli/resolve_model.h"
#include "graph/kv_compression.h"

namespace hf2q {

ModelFile open_model(const EngineFlags& flags, const GlobalOptions& global, bool prediction_head) {
  check_flags(flags);
  const ModelOptions options = {.cache_rounding = !flags.no_cache_rounding,
                                .embed = flags.embed,
                                .prediction_head = prediction_head};
  ModelFile model = open_model(resolve_model(flags.model, flags, global), options);
  compress_kv(model.graph, std::stoi(flags.kv_bits));
  if (model.prediction_head) compress_kv(*model.prediction_head, std::stoi(flags.kv_bits));
  return model;
}

void require_generator(const ModelFacts& facts, const std::filesystem::path& path) {
  if (facts.task == ModelTask::kGenerate) return;
  throw InputError("{} cannot generate text; `hf2q serve` answers {} with it", path.string(),
                   facts.task == ModelTask::kEmbed ? "/v1/embeddings" : "/v1/rerank");
}

CompiledModel compile_for_flags(ModelFile& model, const EngineFlags& flags, Workload workload) {
  require_generator(model.facts, model.path);
  const DeviceChoice device = choose_device(model, flags, workload);
  return compile_model(model, device.backend, device.limits);
}

}  // namespace hf2q
