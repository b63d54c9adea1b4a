// From the options to a model that is open, or compiled, with no engine around it.
#pragma once

#include "loader/compiled_model.h"
#include "runtime/memory_plan.h"
#include "runtime/options.h"

namespace hf2q {

ModelFile open_model(const RuntimeOptions& options);

// Once its `options` or its `drafter_file` have changed.
void record_again(ModelFile& model, const RuntimeOptions& options);

// Throws an InputError for a model that embeds or reranks.
void require_generator(const ModelFacts& facts, const std::filesystem::path& path);

// `choose_device`, and then `compile_model`, for a model that generates.
CompiledModel place_and_compile(ModelFile& model, const RuntimeOptions& options,
                                Workload workload = {});

}  // namespace hf2q
