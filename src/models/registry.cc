// Finds the family of a checkpoint or a GGUF.
#include <algorithm>
#include <iterator>

#include "base/error.h"
#include "base/option.h"
#include "base/strings.h"
#include "models/answer_score.h"
#include "models/embedding.h"
#include "models/family.h"
#include "models/projector.h"

namespace hf2q {
namespace {

std::vector<Family> all_families() {
  std::vector<Family> all;
  for (const auto list :
       {llama_families,       mistral3_families,   smollm3_families,      granite_families,
        phi3_families,        qwen_families,       qwen35_families,       qwen4_exp_families,
        minimax_m2_families,  gpt_oss_families,    glm4_moe_families,     glm5_next_families,
        gemma3_families,      gemma4_families,     muse_glimmer_families, deepseek2_families,
        deepseek4_families,   nemotron_h_families, lfm2_families,         bert_families,
        modern_bert_families, inkling2_families}) {
    std::ranges::move(list(), std::back_inserter(all));
  }
  return all;
}

template <typename Predicate>
std::optional<DrafterFamily> find_drafter(Predicate matches) {
  for (const auto family : {dflash_family, eagle3_family, gemma4_assistant_family}) {
    if (matches(family())) return family();
  }
  return std::nullopt;
}

std::optional<DrafterFamily> drafter_of_file(const Settings& settings) {
  return find_drafter(
      [&](const DrafterFamily& family) { return family.architecture == settings.architecture(); });
}

// The names of a line of models start alike, so the nearest has the most of `name`'s start.
std::string name_the_supported(std::string_view name, std::vector<std::string> known) {
  constexpr int kShortestStem = 3;
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  const auto shared = [&](const std::string& other) {
    return std::ranges::mismatch(name, other).in1 - name.begin();
  };
  const std::string& nearest = *std::ranges::max_element(known, {}, shared);
  return fmt::format(
      "{}these are supported: {}",
      shared(nearest) >= kShortestStem ? "the nearest is \"" + nearest + "\", and " : "",
      join(known, ", "));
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
  throw InputError("the architecture \"{}\" is not supported; {}", settings.architecture(),
                   name_the_supported(settings.architecture(), known));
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
  throw InputError("the architecture \"{}\" (model_type in config.json) is not supported; {}",
                   model_type, name_the_supported(model_type, known));
}

EmbeddingFacts embedding_facts(const Settings& settings, const Family& family) {
  const Pooling pooling =
      settings.pooling(family.is_encoder ? family.pooling_of_a_ranker : Pooling::kLast);
  if (!family.is_encoder && pooling != Pooling::kLast) {
    settings.refuse("pooling_type", "is not supported: a decoder embeds only by its last token");
  }
  if (settings.boolean("attention.causal", !family.is_encoder) == family.is_encoder) {
    settings.refuse("attention.causal", family.is_encoder ? "must be false" : "must be true");
  }
  return {.pooling = pooling,
          .width = settings.reranks() ? 1 : settings.integer("embedding_length", kSize),
          .bidirectional = family.is_encoder,
          .positions = settings.integer("context_length", kLength),
          .centered = family.centers_shortened_vectors};
}

ModelFacts facts_of(const Metadata& metadata, const ModelOptions& options) {
  const Settings settings(metadata);
  ModelFacts facts = {.architecture = settings.architecture(),
                      .layers = settings.integer("block_count", kCount),
                      .vocabulary = settings.vocabulary(),
                      .context = settings.integer("context_length", kLength),
                      .heads = settings.heads(),
                      .kv_heads = settings.kv_heads(),
                      .experts = settings.integer("expert_count", kCountOrZero, 0),
                      .experts_used = settings.integer("expert_used_count", kCountOrZero, 0),
                      .task = task_of(metadata)};
  if (facts.task == ModelTask::kDraft) return facts;
  const Family family = family_of_file(settings);
  facts.has_mtp_head = facts.task == ModelTask::kGenerate && family.build_mtp_head != nullptr &&
                       settings.mtp_layers() > 0;
  if (facts.task != ModelTask::kGenerate) {
    facts.embedding = embedding_facts(settings, family);
    read_sentence_modules(metadata, facts);
    if (settings.reranks() && !family.is_encoder)
      facts.embedding.pair_template = read_pair_template(metadata);
  }
  if (family.complete_facts != nullptr) family.complete_facts(settings, options, facts);
  return facts;
}

// The family's forward pass, and then any projections of what it pools.
Forward build_model(const Metadata& metadata, const Binder& binder, const ModelOptions& options) {
  const Settings settings(metadata, options.images);
  const Family family = family_of_file(settings);
  const Forward forward = family.build(settings, binder, options);
  std::vector<Layer> projections = bind_projections(metadata, binder);
  if (settings.reranks() && !family.is_encoder)
    projections.push_back(bind_answer_score(metadata, binder));
  return [forward, projections](GraphBuilder& graph) {
    Value x = forward(graph);
    for (const Layer& projection : projections) x = projection(x);
    return x;
  };
}

DrafterForward build_drafter(const Metadata& metadata, const Binder& binder,
                             const ModelOptions& options) {
  const Settings settings(metadata);
  return drafter_of_file(settings).value().build(settings, binder, options);
}

Description describe_as(std::string_view architecture, void (*describe)(Describer&),
                        const HfConfig& config, const std::vector<std::string>& tensor_names) {
  Describer describer(architecture, config, tensor_names);
  describe(describer);
  return std::move(describer.description());
}

}  // namespace

Description describe_checkpoint(const Json& json, const std::vector<std::string>& tensor_names) {
  const HfConfig config(json);
  if (const auto drafter =
          find_drafter([&](const DrafterFamily& family) { return family.recognizes(config); })) {
    return describe_as(drafter->architecture, drafter->describe, config, tensor_names);
  }
  if (constexpr std::string_view kKind = "speculators_model_type"; config.has(kKind))
    config.refuse(kKind, "only dflash, dflash2, dspark and eagle3 are supported");
  const Family family = family_of_checkpoint(config);
  return describe_as(family.architecture, family.describe, config, tensor_names);
}

std::optional<Description> describe_bundled_drafter(const Json& config,
                                                    const std::vector<std::string>& tensor_names) {
  const auto describe = family_of_checkpoint(HfConfig(config)).describe_bundled_drafter;
  return describe != nullptr ? describe(config, tensor_names) : std::nullopt;
}

SourceNamer source_names_of(const Metadata& metadata) {
  const Settings settings(metadata);
  const auto renames = family_of_file(settings).renames;
  const bool has_experts = settings.integer("expert_count", kCountOrZero, 0) > 0;
  return source_namer({}, renames != nullptr ? renames(has_experts) : Renames());
}

ModelTask task_of(const Metadata& metadata) {
  const Settings settings(metadata);
  if (drafter_of_file(settings)) return ModelTask::kDraft;
  if (settings.reranks()) return ModelTask::kRerank;
  const bool embeds = family_of_file(settings).is_encoder || settings.pools();
  return embeds ? ModelTask::kEmbed : ModelTask::kGenerate;
}

ModelFacts declare_weights(const Metadata& metadata, WeightProvider& weights) {
  StateLayout state;
  if (task_of(metadata) == ModelTask::kDraft) {
    build_drafter(metadata, Binder(weights, state), {});
  } else {
    build_model(metadata, Binder(weights, state), {});
  }
  return facts_of(metadata, {});
}

RecordedModel record_model(const Metadata& metadata, WeightProvider& weights,
                           const ModelOptions& options, const DrafterSource* drafter) {
  if (task_of(metadata) == ModelTask::kDraft) return {declare_weights(metadata, weights)};
  const Settings settings(metadata, options.images);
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
  const Forward forward = build_model(metadata, Binder(weights, state), options);
  RecordedModel model = {facts_of(metadata, options)};
  const StateLayout own_state = state;
  DrafterForward draft;
  if (drafter != nullptr) {
    draft = build_drafter(drafter->metadata, Binder(drafter->weights, state), options);
  } else if (options.mtp_head && model.facts.has_mtp_head) {
    draft = family.build_mtp_head(settings, Binder(weights, state));
  }

  GraphBuilder graph(std::move(state));
  const Value result = forward(graph);
  if (draft) {
    if (graph.taps().states.empty())
      throw InputError("no drafter can read the hidden states of {}", family.architecture);
    graph.begin_drafter(own_state);
    model.drafter = draft(graph);
  }
  const bool generates = model.facts.task == ModelTask::kGenerate;
  if (!generates) emit(result);
  model.graph = graph.finish(generates ? result : Value());
  model.graph.keeps_last_layer_whole = options.as_with_mtp_head && model.facts.has_mtp_head;
  return model;
}

}  // namespace hf2q
