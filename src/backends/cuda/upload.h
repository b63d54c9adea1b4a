// Brings matrices to the device, through small buffers, and reorders them there.
#pragma once

#include <span>

#include "backends/cuda/kernels/weights.h"
#include "backends/gpu/driver.h"

namespace hf2q::cuda {

// Returns when all are there, with `Weights::scale` set for those that f16 would not hold.
void upload(const Device& device, std::span<MatrixUpload> matrices);

}  // namespace hf2q::cuda
