#include "cli/served_models.h"

#include <memory>

#include "base/error.h"
#include "base/strings.h"
#include "cli/model_scan.h"
#include "cli/store_access.h"
#include "resolve/adapters.h"
#include "resolve/resolve_model.h"
#include "runtime/adapters.h"
#include "runtime/device.h"
#include "runtime/drafters.h"
#include "runtime/find_projector.h"

namespace hf2q {
namespace {

using server::LoadPlan, server::ModelCatalog, server::ModelSource;

// With no --kv-cache-budget, a model's cache gets this part of what its weights leave of the
// budget.
constexpr uint64_t kCacheDivisor = 4;

// Clears the options that can suit only one model, and returns the flag of one that was set.
std::string drop_flags_of_one_model(RuntimeOptions& options) {
  std::string dropped;
  const auto drop = [&]<typename T>(const char* name, T& value) {
    if (std::exchange(value, T()) != T()) dropped = name;
  };
  if (options.drafter == DrafterKind::kDraftModel) options.drafter.reset();
  if (options.drafter == DrafterKind::kMtp) drop("--speculative mtp", options.drafter);
  drop("--draft-model", options.draft_model);
  drop("--lora", options.adapters);
  drop("--chat-template-file", options.chat_template_file);
  if (options.mmproj != kNoProjector) drop("--mmproj", options.mmproj);
  drop("--image-tokens", options.image_tokens);
  drop("--cpu-experts", options.cpu_experts);
  if (!std::exchange(options.cache_rounding, true)) dropped = "--no-cache-rounding";
  return dropped;
}

// Resolved once, so that loading a model again downloads and converts nothing.
void pin(std::string& name, const RuntimeOptions& options) {
  if (!name.empty()) name = std::filesystem::absolute(resolve_model(name, options)).string();
}

// Gives each model its part of the budget, and a way to load within it.
struct Allotter {
  // `plan` is as the scan gives it, and the names in `options` are paths.
  LoadPlan allot(LoadPlan plan, RuntimeOptions options) const {
    if (plan.task == ModelTask::kGenerate && !options.embed) {
      const uint64_t projector = projector_bytes(options);
      plan.bytes += projector + adapter_bytes(options) + drafter_bytes(options);
      plan.takes_images = projector > 0;
      if (!options.kv_cache_budget && plan.bytes < budget) {
        (budget_is_given ? options.kv_cache_budget : options.kv_cache_share) =
            (budget - plan.bytes) / kCacheDivisor;
      }
      plan.bytes += options.kv_cache_budget.value_or(options.kv_cache_share.value_or(0));
    }
    // Alone, a larger model may still run: with weights on the host, or paged in from its file.
    if (!budget_is_given) plan.bytes = std::min(plan.bytes, budget);
    plan.load = [load = load, options] { return load(options); };
    if (options.embed && plan.task == ModelTask::kGenerate) plan.task = ModelTask::kEmbed;
    return plan;
  }

  LoadPlan allot_found(const LoadPlan& plan, const std::filesystem::path& path,
                       RuntimeOptions common) const {
    common.model = path.string();
    const bool generates = plan.task == ModelTask::kGenerate;
    return allot(plan, generates ? common : common.for_embedding(common.model));
  }

  ModelLoader load;
  std::shared_ptr<ModelScan> scan;
  uint64_t budget = 0;
  bool budget_is_given = false;
};

// A model on the command line, which answers to its spelling there.
struct NamedModel {
  NamedModel(RuntimeOptions engine, std::string id)
      : options(std::move(engine)), source{.id = std::move(id), .aliases = {options.model}} {
    for (const AdapterOption& adapter : options.adapters) source.adapters.push_back(adapter.name);
    std::error_code unreadable;
    if (!std::filesystem::exists(options.model, unreadable)) {
      source.origin = hub::parse_model_reference(options.model);
    }
    source.loads_once = std::filesystem::is_other(options.chat_template_file, unreadable);
  }

  RuntimeOptions options;
  ModelSource source;
  bool must_rerank = false;
};

std::vector<NamedModel> named_models(const RuntimeOptions& engine, const PoolFlags& pool) {
  if (engine.model.empty() && !pool.alias.empty()) {
    throw UsageError("--alias applies only to MODEL, and none is named");
  }
  std::vector<NamedModel> named;
  if (!engine.model.empty()) named.emplace_back(engine, pool.alias);
  for (const std::string& name : {pool.embedding_model, pool.reranking_model}) {
    if (!name.empty()) named.emplace_back(engine.for_embedding(name), "");
  }
  if (!pool.reranking_model.empty()) named.back().must_rerank = true;
  return named;
}

// --embedding-model takes a model of any task, but --reranking-model says what is wanted.
void require_reranker(ModelSource& source) {
  source.plan.load = [load = source.plan.load, name = source.aliases.front()] {
    LoadedModel loaded = load();
    if (loaded.facts.task != ModelTask::kRerank) {
      throw InputError("--reranking-model names {}, which does not rerank", name);
    }
    return loaded;
  };
}

ModelCatalog fixed_models(const std::vector<NamedModel>& named, const ModelLoader& load) {
  std::vector<ModelSource> sources;
  for (const NamedModel& model : named) {
    const auto options = std::make_shared<RuntimeOptions>(model.options);
    sources.emplace_back(model.source).plan.load = [options, load] {
      pin(options->draft_model, *options);
      resolve_adapters(*options);
      LoadedModel loaded = load(*options);
      if (!loaded.path.empty()) options->model = std::filesystem::absolute(loaded.path).string();
      return loaded;
    };
    if (model.must_rerank) require_reranker(sources.back());
  }
  return {.named = [sources] { return sources; }};
}

}  // namespace

std::vector<Flag> pool_flags(PoolFlags& flags) {
  return {
      {"-a,--alias", "The id that MODEL is listed and answers under (default: its general.name)",
       &flags.alias},
      {"--embedding-model", "A second MODEL, to embed or rerank with", &flags.embedding_model},
      {"--reranking-model", "A further MODEL, to rerank with", &flags.reranking_model},
      {"--model-dir", "A folder of GGUFs, each loaded when a request names it", &flags.model_dir},
      {"--memory-budget", "For the weights and caches of all loaded models (default: what is free)",
       &flags.memory_budget},
      {"--unload-after", "Seconds that an idle model stays in memory (default: for ever)",
       &flags.unload_after},
      {"--allow-pull", "Let clients add models to the store, with /api/pull", &flags.allow_pull},
      {"--allow-delete", "Let clients delete models from the store, with /api/delete",
       &flags.allow_delete},
  };
}

bool loads_on_demand(const std::string& model, const PoolFlags& pool) {
  return model.empty() || !pool.model_dir.empty();
}

ModelCatalog served_models(const RuntimeOptions& engine, const PoolFlags& pool,
                           const ModelLoader& load) {
  const std::vector<NamedModel> named = named_models(engine, pool);
  if ((pool.allow_pull || pool.allow_delete) && !engine.model.empty()) {
    throw UsageError("--allow-pull and --allow-delete are for serving the store, with no MODEL");
  }
  if (!loads_on_demand(engine.model, pool)) return fixed_models(named, load);

  RuntimeOptions common = engine;
  if (const std::string flag = drop_flags_of_one_model(common);
      !flag.empty() && engine.model.empty()) {
    throw UsageError("{} applies only to MODEL, and none is named", flag);
  }
  std::optional<hub::ModelStore> store;
  if (engine.model.empty()) store.emplace(engine.state_root);
  const auto scan = std::make_shared<ModelScan>(pool.model_dir, std::move(store));
  if (named.empty() && pool.model_dir.empty() && !pool.allow_pull && scan->find().empty()) {
    throw UsageError("name a MODEL to serve, or a --model-dir: the model store is empty");
  }

  const bool given = !pool.memory_budget.empty();
  const Allotter allotter{
      load, scan, given ? parse_bytes(pool.memory_budget) : memory_for_models(engine), given};
  const auto allot_named = [allotter, named] {
    std::vector<ModelSource> sources;
    for (NamedModel model : named) {
      pin(model.options.model, model.options);
      pin(model.options.draft_model, model.options);
      resolve_adapters(model.options);
      model.source.replan = [allotter, options = model.options] {
        return allotter.allot(allotter.scan->inspect(options.model), options);
      };
      model.source.plan = model.source.replan();
      if (model.must_rerank) require_reranker(model.source);
      sources.push_back(std::move(model.source));
    }
    return sources;
  };
  const auto allot_found = [allotter, common] {
    std::vector<ModelSource> sources = allotter.scan->find();
    for (ModelSource& source : sources) {
      source.plan = allotter.allot_found(source.plan, source.path, common);
      source.replan = [=, path = source.path] {
        return allotter.allot_found(allotter.scan->inspect(path), path, common);
      };
    }
    return sources;
  };
  return {.named = allot_named,
          .scan = allot_found,
          .pull = pool.allow_pull ? store_puller(common) : nullptr,
          .remove = pool.allow_delete ? store_remover(common) : nullptr,
          .budget = allotter.budget};
}

}  // namespace hf2q
