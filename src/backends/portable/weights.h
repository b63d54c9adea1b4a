// Weights stay in GGUF order. Where memory is unified, they stay in their file's mapping too.
#pragma once

#include "backends/gpu/driver.h"
#include "backends/portable/library.h"

namespace hf2q::portable {

// These three are as a Driver's.
uint64_t lay_out(gpu::MatrixUpload& matrix);
gpu::Buffers map_weights(Device& device, std::span<gpu::MatrixUpload> matrices);

// It throws a DeviceFailure unless kernels then see the right bytes at the end of each matrix.
void upload_weights(Library& library, std::span<gpu::MatrixUpload> matrices);

}  // namespace hf2q::portable
