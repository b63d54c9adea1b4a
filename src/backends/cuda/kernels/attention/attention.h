// Attention over paged rows of f16 or codes, and the choice of which rows to attend to.
#pragma once

#include "backends/cuda/kernels/operands.h"
#include "base/arithmetic.h"

namespace hf2q::cuda {

constexpr int kLargestHead = 512;
constexpr int kHeadAlignment = 8;  // head sizes are multiples of this

constexpr int kMaxHeadsForOneToken = 16;  // in a block

// What a block leaves if it has only a share of the keys; see attention_splits.cuh.
constexpr int split_floats(int rows, int head_dim) {
  return round_up(rows * (head_dim + 1) + 1, 4);
}

struct KeySource {
  KvPool keys;
  const std::byte* values = nullptr;  // a pool of the same shape
  Indices selected;
  int max_selected = 0;
};

// An Attend op, for some spans of the step.
struct Attention {
  Floats queries;
  int head_dim = 0;
  int kv_heads = 0;
  int group = 0;  // query heads for each KV head
  float scale = 1;
  KeySource sources[2];
  const float* sinks = nullptr;
  Floats out;
  const int32_t* lookahead = nullptr;  // for each row, if attention is bidirectional

  const Span* spans = nullptr;
  Count span_count;
  int longest_span = 0;
  int context = 0;  // no token sees more rows of a source
  Partials partials;
  bool is_invariant = false;  // each span's keys are split as if it were the only one
};

void enqueue(Queue& queue, const Attention& task);

// The part of that for single tokens and common shapes of compressed rows. False for any other.
bool enqueue_in_registers(Queue& queue, const Attention& task);

constexpr int kLargestSelectionKey = 128;
constexpr int kMaxSelectionHeads = 256;

// A SelectRows op, for `batch_rows` rows from `first_row` on.
struct Selection {
  Floats queries;
  Floats head_weights;
  int heads = 0;
  KvPool keys;
  int top_k = 0;
  Indices out;

  const Span* places = nullptr;
  Count rows;
  int first_row = 0;
  int batch_rows = 0;
  Floats scores;  // scratch: a row for each of the batch, as wide as the most keys
};

void enqueue(Queue& queue, const Selection& task);

}  // namespace hf2q::cuda
