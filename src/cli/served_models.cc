#include "cli/served_models.h"

#include <memory>

#include "base/error.h"
#include "base/strings.h"
#include "cli/device.h"
#include "cli/find_projector.h"
#include "cli/model_scan.h"
#include "cli/resolve_model.h"

namespace hf2q {
namespace {

using server::LoadPlan, server::ModelCatalog, server::ModelSource;

// With no --kv-cache-budget, a model's cache gets this part of what its weights leave of the
// budget.
constexpr uint64_t kCacheDivisor = 4;

// Clears the flags that can suit only one model, and returns the name of one that was set.
std::string drop_flags_of_one_model(EngineFlags& flags) {
  std::string dropped;
  const auto drop = [&]<typename T>(const char* name, T& value) {
    if (std::exchange(value, T()) != T()) dropped = name;
  };
  if (flags.speculative == "draft") flags.speculative.clear();
  if (flags.speculative == "mtp") drop("--speculative mtp", flags.speculative);
  drop("--draft-model", flags.draft_model);
  drop("--chat-template-file", flags.chat_template_file);
  if (flags.mmproj != kNoProjector) drop("--mmproj", flags.mmproj);
  drop("--image-tokens", flags.image_tokens);
  drop("--cpu-experts", flags.cpu_experts);
  drop("--no-cache-rounding", flags.no_cache_rounding);
  return dropped;
}

// Resolved once, so that loading a model again downloads and converts nothing.
void pin(std::string& name, const EngineFlags& flags, const GlobalOptions& global) {
  if (!name.empty()) name = std::filesystem::absolute(resolve_model(name, flags, global)).string();
}

// Gives each model its part of the budget, and a way to load within it.
struct Allotter {
  // `plan` is as the scan gives it, and the names in `flags` are paths.
  LoadPlan allot(LoadPlan plan, EngineFlags flags) const {
    if (!flags.draft_model.empty()) plan.bytes += gguf_bytes(flags.draft_model);
    if (plan.task == ModelTask::kGenerate && !flags.embed) {
      plan.bytes += projector_bytes(flags);
      if (flags.kv_cache_budget.empty() && plan.bytes < budget) {
        flags.kv_cache_budget = std::to_string((budget - plan.bytes) / kCacheDivisor);
      }
      if (!flags.kv_cache_budget.empty()) plan.bytes += parse_bytes(flags.kv_cache_budget);
    }
    // Alone, a larger model may still run: with experts on the host, or paged in from its file.
    if (!budget_is_given) plan.bytes = std::min(plan.bytes, budget);
    plan.load = [load = load, global = global, flags] { return load(flags, global); };
    if (flags.embed && plan.task == ModelTask::kGenerate) plan.task = ModelTask::kEmbed;
    return plan;
  }

  LoadPlan allot_found(const LoadPlan& plan, const std::filesystem::path& path,
                       EngineFlags common) const {
    common.model = path.string();
    const bool generates = plan.task == ModelTask::kGenerate;
    return allot(plan, generates ? common : common.for_embedding(common.model));
  }

  ModelLoader load;
  GlobalOptions global;
  std::shared_ptr<ModelScan> scan;
  uint64_t budget = 0;
  bool budget_is_given = false;
};

// A model on the command line, which answers to its spelling there.
struct NamedModel {
  NamedModel(EngineFlags engine, std::string id)
      : flags(std::move(engine)), source{.id = std::move(id), .aliases = {flags.model}} {
    std::error_code unreadable;
    if (!std::filesystem::exists(flags.model, unreadable)) {
      source.origin = hub::parse_model_reference(flags.model);
    }
  }

  EngineFlags flags;
  ModelSource source;
};

std::vector<NamedModel> named_models(const EngineFlags& engine, const PoolFlags& pool) {
  if (engine.model.empty() && !pool.alias.empty()) {
    throw UsageError("--alias applies only to MODEL, and none is named");
  }
  std::vector<NamedModel> named;
  if (!engine.model.empty()) named.emplace_back(engine, pool.alias);
  if (!pool.embedding_model.empty()) {
    named.emplace_back(engine.for_embedding(pool.embedding_model), "");
  }
  return named;
}

ModelCatalog fixed_models(const std::vector<NamedModel>& named, const GlobalOptions& global,
                          const ModelLoader& load) {
  std::vector<ModelSource> sources;
  for (const NamedModel& model : named) {
    const auto flags = std::make_shared<EngineFlags>(model.flags);
    sources.emplace_back(model.source).plan.load = [flags, global, load] {
      check_flags(*flags);
      pin(flags->draft_model, *flags, global);
      LoadedModel loaded = load(*flags, global);
      if (!loaded.path.empty()) flags->model = std::filesystem::absolute(loaded.path).string();
      return loaded;
    };
  }
  return {.named = [sources] { return sources; }};
}

}  // namespace

std::vector<Flag> pool_flags(PoolFlags& flags) {
  return {
      {"-a,--alias", "The id that MODEL is listed and answers under (default: its general.name)",
       &flags.alias},
      {"--embedding-model", "A second MODEL, to embed or rerank with", &flags.embedding_model},
      {"--model-dir", "A folder of GGUFs, each loaded when a request names it", &flags.model_dir},
      {"--memory-budget", "For the weights and caches of all loaded models (default: what is free)",
       &flags.memory_budget},
  };
}

bool loads_on_demand(const EngineFlags& engine, const PoolFlags& pool) {
  return engine.model.empty() || !pool.model_dir.empty();
}

ModelCatalog served_models(const EngineFlags& engine, const PoolFlags& pool,
                           const GlobalOptions& global, const ModelLoader& load) {
  const std::vector<NamedModel> named = named_models(engine, pool);
  if (!loads_on_demand(engine, pool)) return fixed_models(named, global, load);

  EngineFlags common = engine;
  common.model = "any";
  check_flags(common);
  if (const std::string flag = drop_flags_of_one_model(common);
      !flag.empty() && engine.model.empty()) {
    throw UsageError("{} applies only to MODEL, and none is named", flag);
  }
  std::optional<hub::ModelStore> store;
  if (engine.model.empty()) store.emplace(global.state_root);
  const auto scan = std::make_shared<ModelScan>(pool.model_dir, std::move(store));
  if (named.empty() && pool.model_dir.empty() && scan->find().empty()) {
    throw UsageError("name a MODEL to serve, or a --model-dir: the model store is empty");
  }

  const bool given = !pool.memory_budget.empty();
  const Allotter allotter{load, global, scan,
                          given ? parse_bytes(pool.memory_budget) : memory_for_models(engine),
                          given};
  const auto allot_named = [allotter, named] {
    std::vector<ModelSource> sources;
    for (NamedModel model : named) {
      pin(model.flags.model, model.flags, allotter.global);
      pin(model.flags.draft_model, model.flags, allotter.global);
      model.source.replan = [allotter, flags = model.flags] {
        return allotter.allot(allotter.scan->inspect(flags.model), flags);
      };
      model.source.plan = model.source.replan();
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
  return {.named = allot_named, .scan = allot_found, .budget = allotter.budget};
}

}  // namespace hf2q
