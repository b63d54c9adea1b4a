// From the engine flags to a model that is open, or compiled, with no engine around it.
#pragma once

#include "cli/engine_flags.h"
#include "engine/compiled_model.h"
#include "engine/memory_plan.h"

namespace hf2q {

// Finds or fetches MODEL, and opens it. With `prediction_head`, it records any that the file has.
ModelFile open_model(const EngineFlags& flags, const GlobalOptions& global,
                     bool prediction_head = false);

// Throws an InputError for a model that embeds or reranks.
void require_generator(const ModelFacts& facts, const std::filesystem::path& path);

// `choose_device`, and then `compile_model`, for a model that generates.
CompiledModel compile_for_flags(ModelFile& model, const EngineFlags& flags, Workload workload = {});

}  // namespace hf2q
