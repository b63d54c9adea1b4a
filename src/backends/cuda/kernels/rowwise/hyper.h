// Hyper-connections: the HyperSplit and HyperMerge ops.
#pragma once

#include "backends/cuda/kernels/operands.h"

namespace hf2q::cuda {

constexpr int kMaxStreams = 5;  // the mixing matrix has a lane for each entry

struct Streams {
  Floats values;
  int count = 0;
  int width = 0;  // of one
  Count rows;
};

struct StreamSplit {
  Streams streams;
  Floats logits;
  const float* base = nullptr;
  const float* scale = nullptr;
  int iterations = 0;
  float epsilon = 0;
  Floats out;
  Floats mixing;
};

struct StreamMerge {
  Streams streams;
  Floats x;
  Floats mixing;
  Floats out;
};

void enqueue(Queue& queue, const StreamSplit& task);
void enqueue(Queue& queue, const StreamMerge& task);

}  // namespace hf2q::cuda
