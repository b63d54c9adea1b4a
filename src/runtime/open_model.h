// From the options to a model that is open, or compiled, with no engine around it.
#pragma once

#include "loader/compiled_model.h"
#include "runtime/memory_plan.h"
#include "runtime/options.h"

namespace hf2q {

// With `mtp_head`, it records any that the file has.
ModelFile open_model(const RuntimeOptions& options, bool mtp_head = false);

// Throws an InputError for a model that embeds or reranks.
void require_generator(const ModelFacts& facts, const std::filesystem::path& path);

// `choose_device`, and then `compile_model`, for a model that generates.
CompiledModel place_and_compile(ModelFile& model, const RuntimeOptions& options,
                                Workload workload = {});

}  // namespace hf2q
