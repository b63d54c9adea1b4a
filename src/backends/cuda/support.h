// Which tasks the CUDA kernels can run.
#pragma once

#include "graph/backend.h"

namespace hf2q::cuda {

Support kernels_support(const Task& task);

// Whether delta_layer.cu takes them.
bool fuses_delta_layer(const CausalConv& convolution, const GatedDelta& rule);

}  // namespace hf2q::cuda
