// Choosing each output's token, as graph/draw.h defines it.
#pragma once

#include "backends/cuda/kernels/operands.h"

namespace hf2q::cuda {

struct Drawing {
  Floats logits;
  int vocabulary = 0;
  Count outputs;
  const Draw* draws = nullptr;
  Token* tokens = nullptr;
  const Token* suppressed = nullptr;
  Floats hidden;  // scratch: for each output, a row as wide as there are suppressed tokens
};

void enqueue(Queue& queue, const Drawing& task);

}  // namespace hf2q::cuda
