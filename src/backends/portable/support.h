// The limits of the portable kernels.
#pragma once

#include "backends/portable/device.h"
#include "graph/backend.h"

namespace hf2q::portable {

Support kernels_support(const Task& task, const Traits& traits);

}  // namespace hf2q::portable
