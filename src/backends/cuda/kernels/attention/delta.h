// The GatedDelta op. A slot is [value heads, value_dim, key_dim].
#pragma once

#include "backends/cuda/kernels/operands.h"

namespace hf2q::cuda {

constexpr int kLargestDeltaKey = 128;

struct DeltaRule {
  Floats queries;
  Floats keys;
  Floats values;
  Floats decay;
  Floats strength;
  const float* decay_rate = nullptr;
  const float* decay_bias = nullptr;
  int key_heads = 0;
  int value_heads = 0;
  int key_dim = 0;
  int value_dim = 0;
  Floats slots;
  Floats out;

  const Chunk* chunks = nullptr;
  Count chunk_count;
  int longest_chunk = 0;
  const int32_t* save_slots = nullptr;
};

void enqueue(Queue& queue, const DeltaRule& task);

}  // namespace hf2q::cuda
