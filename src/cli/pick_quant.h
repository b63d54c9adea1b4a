// Picks the quantization of a repository that is named without one.
#pragma once

#include <string>

#include "cli/engine_flags.h"
#include "hub/repository.h"

namespace hf2q {

// The default recipe, or the best smaller one if that does not fit in memory or in --weight-budget.
// It downloads no weights, and throws an Error with the sizes if none fits.
std::string pick_quant(hub::Repository& repository, const EngineFlags& flags);

}  // namespace hf2q
