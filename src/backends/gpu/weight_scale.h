// Brings F32 and BF16 weights into the range of f16.
#pragma once

#include "graph/weights.h"

namespace hf2q::gpu {

// A `Weights::scale` for the matrix, found by reading all of it on the host.
float scale_for(const Matrix& source);

}  // namespace hf2q::gpu
