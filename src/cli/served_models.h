// From the flags of `serve` to the models that it offers, and the memory that each may take.
#pragma once

#include <string>
#include <vector>

#include "cli/commands/serve.h"
#include "server/pool/model_catalog.h"

namespace hf2q {

struct PoolFlags {
  std::string alias;
  std::string embedding_model;
  std::string reranking_model;
  std::string model_dir;
  std::string memory_budget;
  std::optional<double> unload_after;
  bool allow_pull = false;
  bool allow_delete = false;
};

std::vector<Flag> pool_flags(PoolFlags& flags);

// Whether models come and go: with --model-dir, or with no MODEL.
bool loads_on_demand(const std::string& model, const PoolFlags& pool);

// Loads nothing yet. Throws a UsageError for flags that no model would use, or if there is no
// model.
server::ModelCatalog served_models(const RuntimeOptions& engine, const PoolFlags& pool,
                                   const ModelLoader& load);

}  // namespace hf2q
