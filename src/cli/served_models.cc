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

using server::ModelCatalog, server::ModelSource;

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

// Gives each model its part of the budget, and a way to load within it.
struct Allotter {
  // `source.bytes` come as those of the weights.
  ModelSource allot(ModelSource source, EngineFlags flags) const {
    if (source.task == ModelTask::kGenerate && !flags.embed) {
      source.bytes += projector_bytes(flags);
      if (flags.kv_cache_budget.empty() && source.bytes < budget) {
        flags.kv_cache_budget = std::to_string((budget - source.bytes) / kCacheDivisor);
      }
      if (!flags.kv_cache_budget.empty()) source.bytes += parse_bytes(flags.kv_cache_budget);
    }
    // Alone, a larger model may still run: with experts on the host, or paged in from its file.
    if (!budget_is_given) source.bytes = std::min(source.bytes, budget);
    source.load = [load = load, global = global, flags] { return load(flags, global); };
    return source;
  }

  // Its names are resolved once, so that loading it again downloads nothing.
  ModelSource allot_named(EngineFlags flags) const {
    ModelSource source;
    for (std::string* name : {&flags.model, &flags.draft_model}) {
      if (name->empty()) continue;
      *name = std::filesystem::absolute(resolve_model(*name, flags, global)).string();
      source.bytes += gguf_bytes(*name);
    }
    source.task = gguf_task(flags.model);
    return allot(std::move(source), flags);
  }

  ModelLoader load;
  GlobalOptions global;
  uint64_t budget = 0;
  bool budget_is_given = false;
};

std::vector<EngineFlags> named_models(const EngineFlags& engine, const PoolFlags& pool) {
  std::vector<EngineFlags> named;
  if (!engine.model.empty()) named.push_back(engine);
  if (!pool.embedding_model.empty()) named.push_back(engine.for_embedding(pool.embedding_model));
  return named;
}

ModelCatalog fixed_models(const std::vector<EngineFlags>& named, const GlobalOptions& global,
                          const ModelLoader& load) {
  std::vector<ModelSource> sources;
  sources.reserve(named.size());
  for (const EngineFlags& flags : named) {
    sources.push_back({.load = [=] { return load(flags, global); }});
  }
  return {.named = [sources] { return sources; }};
}

}  // namespace

std::vector<Flag> pool_flags(PoolFlags& flags) {
  return {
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
  const std::vector<EngineFlags> named = named_models(engine, pool);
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
  const Allotter allotter{
      load, global, given ? parse_bytes(pool.memory_budget) : memory_for_models(engine), given};
  const auto allot_named = [allotter, named] {
    std::vector<ModelSource> sources;
    sources.reserve(named.size());
    for (const EngineFlags& flags : named) sources.push_back(allotter.allot_named(flags));
    return sources;
  };
  const auto allot_found = [allotter, scan, common] {
    std::vector<ModelSource> sources = scan->find();
    for (ModelSource& source : sources) {
      EngineFlags flags = common;
      flags.model = source.path.string();
      if (source.task != ModelTask::kGenerate) flags = common.for_embedding(flags.model);
      source = allotter.allot(source, flags);
    }
    return sources;
  };
  return {.named = allot_named, .scan = allot_found, .budget = allotter.budget};
}

}  // namespace hf2q
