// Which drafter the options ask for. Nothing else in the runtime tells one kind from another.
#pragma once

#include "engine/speculation/drafter.h"
#include "runtime/options.h"

namespace hf2q {

// Opens the model as its drafter needs it.
ModelFile open_for_drafter(const RuntimeOptions& options);

// Null if nothing is to draft. The references must outlive it.
std::unique_ptr<DrafterSpec> choose_drafter(const ModelFile& model, const RuntimeOptions& options);

// What stands in for one that does not fit.
std::unique_ptr<DrafterSpec> fallback_drafter();

}  // namespace hf2q
