// Finds the family of a checkpoint or a GGUF.
#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "models/family.h"

namespace hf2q {
namespace {

std::vector<Family> all_families() {
  return {llama_family(),      qwen2_family(),  qwen3_family(),
          qwen3_moe_family(),  qwen35_family(), qwen35_moe_family(),
          minimax_m2_family(), gemma4_family(), deepseek4_family()};
}

Family family_of_file(const Settings& settings) {
  std::vector<std::string> known;
  for (const Family& family : all_families()) {
    if (family.architecture == settings.architecture()) return family;
    known.emplace_back(family.architecture);
  }
  throw InputError("the architecture \"{}\" is not supported; these are: {}",
                   settings.architecture(), join(known, ", "));
}

Family family_of_checkpoint(const HfConfig& config) {
  const std::string model_type = config.string("model_type");
  std::vector<std::string> known;
  for (const Family& family : all_families()) {
    for (const std::string_view type : family.model_types) {
      if (type == model_type) return family;
      known.emplace_back(type);
    }
  }
  throw InputError(
      "the architecture \"{}\" (model_type in config.json) is not supported; these are: {}",
      model_type, join(known, ", "));
}

ModelFacts facts_of(const Settings& settings) {
  const AttentionShape attention = settings.attention();
  return {.architecture = settings.architecture(),
          .layers = settings.integer("block_count", kCount),
          .vocabulary = settings.vocabulary(),
          .context = settings.integer("context_length", kLength),
          .heads = attention.heads,
          .kv_heads = attention.kv_heads,
          .experts = settings.integer("expert_count", kCountOrZero, 0),
          .experts_used = settings.integer("expert_used_count", kCountOrZero, 0)};
}

}  // namespace

Description describe_checkpoint(const Json& json, const std::vector<std::string>& tensor_names) {
  const HfConfig config(json);
  const Family family = family_of_checkpoint(config);
  Describer describer(family.architecture, config, tensor_names);
  family.describe(describer);
  return std::move(describer.description());
}

ModelFacts declare_weights(const Metadata& metadata, WeightProvider& weights) {
  const Settings settings(metadata);
  StateLayout state;
  family_of_file(settings).build(settings, Binder(weights, state), {});
  return facts_of(settings);
}

RecordedModel record_model(const Metadata& metadata, WeightProvider& weights,
                           const ModelOptions& options) {
  const Settings settings(metadata);
  const Family family = family_of_file(settings);
  if (!options.cache_rounding && !family.has_cache_rounding) {
    throw UsageError("a {} model has no cache rounding to switch off", family.architecture);
  }
  StateLayout state;
  const Forward forward = family.build(settings, Binder(weights, state), options);
  GraphBuilder graph(std::move(state));
  return {facts_of(settings), graph.finish(forward(graph))};
}

}  // namespace hf2q
