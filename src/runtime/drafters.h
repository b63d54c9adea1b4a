// Which drafter the options ask for. Nothing else in the runtime tells one kind from another.
#pragma once

#include "engine/speculation/drafter.h"
#include "runtime/options.h"

namespace hf2q {

// Null if nothing is to draft. A trained drafter is recorded into the model's graph, so this comes
// before anything rewrites that. The references must outlive it.
std::unique_ptr<DrafterSpec> attach_drafter(ModelFile& model, const RuntimeOptions& options);

// What stands in for one that does not fit.
std::unique_ptr<DrafterSpec> fallback_drafter();

// Of the file that the options name, or else of any drafter that lies beside the model.
uint64_t drafter_bytes(const RuntimeOptions& options);

}  // namespace hf2q
