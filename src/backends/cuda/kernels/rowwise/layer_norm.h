// The LayerNorm op.
#pragma once

#include "backends/cuda/kernels/rowwise/elementwise.h"

namespace hf2q::cuda {

struct LayerNormArgs {
  Floats x;
  const float* weight = nullptr;
  const float* bias = nullptr;
  float epsilon = 0;
};

void enqueue(Queue& queue, const LayerNormArgs& op, const Target& target);

}  // namespace hf2q::cuda
