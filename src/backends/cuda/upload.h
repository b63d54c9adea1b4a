// Brings matrices to the device, through small buffers, and reorders them there.
#pragma once

#include <span>

#include "backends/cuda/kernels/weights.h"
#include "graph/weights.h"

namespace hf2q::cuda {

// `count` matrices of `layout.rows` rows: those of a stack, or the groups of one matrix.
struct MatrixUpload {
  Matrix source;
  int count = 1;
  Weights layout;
  std::byte* destination = nullptr;

  int64_t tiles() const { return int64_t{count} * layout.tiles(); }
};

// Returns when all are there.
void upload(const Device& device, std::span<const MatrixUpload> matrices);

// Sets `Weights::scale` for the uploaded matrices that f16 would not hold. False if there are none.
bool choose_scales(Queue& queue, std::span<MatrixUpload> matrices);

}  // namespace hf2q::cuda
