// Finds the family of a checkpoint or a GGUF.
#include <algorithm>

#include "base/error.h"
#include "base/option.h"
#include "base/strings.h"
#include "models/embedding.h"
#include "models/family.h"
#include "models/projector.h"

namespace hf2q {
namespace {

std::vector<Family> all_families() {
  return {llama_family(),      qwen2_family(),        qwen3_family(),     qwen3_moe_family(),
          qwen3_vl_family(),   qwen3_vl_moe_family(), qwen35_family(),    qwen35_moe_family(),
          minimax_m2_family(), gemma4_family(),       deepseek4_family(), bert_family(),
          nomic_bert_family()};
}

Family family_of_file(const Settings& settings) {
  if (settings.architecture() == kProjectorArchitecture) {
    throw InputError("it is a projector, which {} takes beside a model", Option::kMmproj);
  }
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

EmbeddingFacts embedding_facts(const Settings& settings, const Family& family) {
  if (!family.is_encoder && settings.pooling() != Pooling::kLast) {
    settings.refuse("pooling_type", "is not supported: a decoder embeds only by its last token");
  }
  if (settings.boolean("attention.causal", !family.is_encoder) == family.is_encoder) {
    settings.refuse("attention.causal", family.is_encoder ? "must be false" : "must be true");
  }
  return {.pooling = settings.pooling(),
          .width = settings.reranks() ? 1 : settings.integer("embedding_length", kSize),
          .bidirectional = family.is_encoder,
          .positions = settings.integer("context_length", kLength),
          .centered = family.centers_shortened_vectors};
}

ModelFacts facts_of(const Metadata& metadata) {
  const Settings settings(metadata);
  const AttentionShape attention = settings.attention();
  ModelFacts facts = {.architecture = settings.architecture(),
                      .layers = settings.integer("block_count", kCount),
                      .vocabulary = settings.vocabulary(),
                      .context = settings.integer("context_length", kLength),
                      .heads = attention.heads,
                      .kv_heads = attention.kv_heads,
                      .experts = settings.integer("expert_count", kCountOrZero, 0),
                      .experts_used = settings.integer("expert_used_count", kCountOrZero, 0),
                      .task = task_of(metadata)};
  if (facts.task == ModelTask::kGenerate) return facts;
  facts.embedding = embedding_facts(settings, family_of_file(settings));
  read_sentence_modules(metadata, facts);
  return facts;
}

// The family's forward pass, and then any projections of what it pools.
Forward build_model(const Metadata& metadata, const Binder& binder, const ModelOptions& options) {
  const Settings settings(metadata, options.images);
  return [forward = family_of_file(settings).build(settings, binder, options),
          projections = bind_projections(metadata, binder)](GraphBuilder& graph) {
    Value x = forward(graph);
    for (const Layer& projection : projections) x = projection(x);
    return x;
  };
}

std::optional<Graph> record_mtp_head(const Settings& settings, WeightProvider& weights) {
  const auto build = family_of_file(settings).build_mtp_head;
  StateLayout state;
  const Forward forward = build != nullptr ? build(settings, Binder(weights, state)) : nullptr;
  if (!forward) return std::nullopt;
  GraphBuilder graph(std::move(state));
  return graph.finish(forward(graph));
}

}  // namespace

Description describe_checkpoint(const Json& json, const std::vector<std::string>& tensor_names) {
  const HfConfig config(json);
  const Family family = family_of_checkpoint(config);
  Describer describer(family.architecture, config, tensor_names);
  family.describe(describer);
  return std::move(describer.description());
}

ModelTask task_of(const Metadata& metadata) {
  const Settings settings(metadata);
  if (settings.reranks()) return ModelTask::kRerank;
  const bool embeds = family_of_file(settings).is_encoder || settings.pools();
  return embeds ? ModelTask::kEmbed : ModelTask::kGenerate;
}

ModelFacts declare_weights(const Metadata& metadata, WeightProvider& weights) {
  StateLayout state;
  build_model(metadata, Binder(weights, state), {});
  return facts_of(metadata);
}

RecordedModel record_model(const Metadata& metadata, WeightProvider& weights,
                           const ModelOptions& options) {
  const Settings settings(metadata);
  const Family family = family_of_file(settings);
  if (!options.cache_rounding && !family.has_cache_rounding) {
    throw UsageError("a {} model has no cache rounding to switch off", family.architecture);
  }
  if (options.embed && task_of(metadata) == ModelTask::kGenerate) {
    Description embedding = {.metadata = metadata};
    describe_sentence_modules({.pooling = Pooling::kLast, .normalized = true}, embedding);
    return record_model(embedding.metadata, weights, options);
  }
  StateLayout state;
  ModelOptions used = options;
  used.mtp_head &= task_of(metadata) == ModelTask::kGenerate;
  const Forward forward = build_model(metadata, Binder(weights, state), used);
  ModelFacts facts = facts_of(metadata);
  GraphBuilder graph(std::move(state));
  const Value result = forward(graph);
  if (facts.task == ModelTask::kGenerate) {
    return {std::move(facts), graph.finish(result),
            options.mtp_head ? record_mtp_head(settings, weights) : std::nullopt};
  }
  emit(result);
  return {std::move(facts), graph.finish()};
}

}  // namespace hf2q
