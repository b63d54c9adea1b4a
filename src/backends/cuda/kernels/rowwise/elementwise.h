// Ops in which each value of the result can be worked out by itself.
#pragma once

#include "backends/cuda/kernels/operands.h"
#include "graph/ops.h"

namespace hf2q::cuda {

struct Target {
  Floats out;
  Count rows;
  int width = 0;
};

// out[r][c] = x[source_rows[r], or r][c % x_width].
struct Copying {
  Floats x;
  int x_width = 0;
  const int32_t* source_rows = nullptr;
};

// out = `chosen` in the rows that are marked, and elsewhere `other`, or zero without it.
struct Choosing {
  const bool* marks = nullptr;
  Floats chosen;
  Floats other;
};

struct Averaging {
  Floats x;
  StepView step;
};

struct Joining {
  Floats x;
  int x_width = 0;
  int count = 0;
  const int32_t* last_rows = nullptr;
};

struct Standardizing {
  Floats x;
  const float* mean = nullptr;
  const float* scale = nullptr;
};

struct Clamping {
  Floats x;
  float lowest = 0;
  float highest = 0;
};

struct Activating {
  Floats x;
  Activation activation = Activation::kGeluErf;
};

struct Capping {
  Floats x;
  float cap = 0;
};

struct Gate {
  Floats gate;
  bool serves_whole_row = false;
  Floats up;
  Gating gating;
};

// A value of this step, and the pool that has its earlier rows.
struct Series {
  Floats x;
  KvPool history;
};

struct Convolution {
  Series input;
  const Span* places = nullptr;
  const Chunk* chunks = nullptr;
  const float* filter = nullptr;
};

struct Compression {
  Series values;
  Series scores;
  const Span* places = nullptr;
  const Chunk* chunks = nullptr;
  const float* position_bias = nullptr;
  int ratio = 0;
  int overlap_offset = 0;  // where the second halves start, if blocks overlap
};

void enqueue(Queue& queue, const Copying& op, const Target& target);
void enqueue(Queue& queue, const Choosing& op, const Target& target);
void enqueue(Queue& queue, const Averaging& op, const Target& target);
void enqueue(Queue& queue, const Joining& op, const Target& target);
void enqueue(Queue& queue, const Standardizing& op, const Target& target);
void enqueue(Queue& queue, const Clamping& op, const Target& target);
void enqueue(Queue& queue, const Activating& op, const Target& target);
void enqueue(Queue& queue, const Capping& op, const Target& target);
void enqueue(Queue& queue, const Gate& op, const Target& target);
void enqueue(Queue& queue, const Convolution& op, const Target& target);
void enqueue(Queue& queue, const Compression& op, const Target& target);

}  // namespace hf2q::cuda
