// Choosing each output's token, as graph/sampling.h defines it.
#pragma once

#include "backends/cuda/kernels/operands.h"

namespace hf2q::cuda {

struct SampleArgs {
  Floats logits;
  int vocabulary = 0;
  Count outputs;
  const SampleParams* sample_params = nullptr;
  Token* tokens = nullptr;
  const Token* suppressed = nullptr;
  Floats hidden;  // scratch: for each output, a row as wide as there are suppressed tokens
};

void enqueue(Queue& queue, const SampleArgs& task);

}  // namespace hf2q::cuda
