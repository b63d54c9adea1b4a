// Which tasks the CUDA kernels can run.
#pragma once

#include "graph/backend.h"

namespace hf2q::cuda {

Support kernels_support(const Task& task);

}  // namespace hf2q::cuda
