// Picks the quantization of a repository that is named without one.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hub/repository.h"
#include "runtime/options.h"

namespace hf2q {

// Whether it is below every model's default.
bool is_picked_to_fit(std::string_view quant);

// The model's default recipe, or the best smaller one if that does not fit in memory or in the
// weight budget. `first`, which is some model's default, stands in for this one's. It downloads
// no weights, and throws an Error with the sizes if none fits.
std::string pick_quant(hub::Repository& repository, const RuntimeOptions& options,
                       const std::optional<std::string>& first);

}  // namespace hf2q
