// From the engine flags to a model that is open, or compiled, with no engine around it.
#pragma once

#include "cli/engine_flags.h"
#include "engine/compiled_model.h"
#include "engine/memory_plan.h"

namespace hf2q {

ModelOptions model_options(const EngineFlags& flags);

// Finds or fetches MODEL, and opens it.
ModelFile open_model(const EngineFlags& flags, const GlobalOptions& global);

// Throws an InputError for a model that embeds or reranks.
void require_generator(const ModelFacts& facts, const std::filesystem::path& path);

// `choose_device`, and then `compile_model`, for a model that generates.
CompiledModel compile_for_flags(ModelFile& model, const EngineFlags& flags, Workload workload = {});

}  // namespace hf2q
