// Launches through which a token meets the tokens before it: attention over paged rows of f16 or
// codes, the choice of which rows to attend to, and DeltaNet.
#pragma once

#include "backends/gpu/launches/rowwise.h"

namespace hf2q::gpu {

struct KeySource {
  KvPool keys;
  KvPool values;  // in the same pages
  Indices selected;
  int max_selected = 0;
};

// A DynamicBias.
struct TokenBias {
  Floats states;
  const float* profiles = nullptr;
  int rank = 0;
  int extent = 0;
  Floats sinks;
};

// An Attend op, for some spans of the step.
struct Attention {
  Floats queries;
  int head_dim = 0;
  int value_dim = 0;
  int value_stride = 0;  // from one head of the values to the next
  int kv_heads = 0;
  int group = 0;  // query heads for each KV head
  float scale = 1;
  KeySource sources[2];
  const float* sinks = nullptr;
  Floats out;
  const int32_t* lookahead = nullptr;  // for each row, if attention is bidirectional
  int max_lookahead = 0;
  const float* relative_bias = nullptr;
  int bias_reach = 0;
  TokenBias dynamic_bias;

  const Span* spans = nullptr;
  Count span_count;
  int longest_span = 0;
  int context = 0;  // no token sees more rows of a source
  Partials partials;
  bool is_invariant = false;  // each span's keys are split as if it were the only one

  constexpr bool selects() const { return sources[0].selected || sources[1].selected; }
};

// A SelectRows op, for `batch_rows` rows from `first_row` on.
struct Selection {
  Floats queries;
  Floats head_weights;
  int heads = 0;
  KvPool keys;
  int top_k = 0;
  int spread = 1;  // entries for each row that is chosen; above 1, they are its tokens
  int width = 0;   // of the list
  Indices out;

  const Span* places = nullptr;
  Count rows;
  int first_row = 0;
  int batch_rows = 0;
  Floats scores;  // scratch: a row for each of the batch, as wide as the most keys
};

// A GatedDelta op. A slot is [value heads, value_dim, key_dim].
struct DeltaRule {
  Floats queries;
  Floats keys;
  Floats values;
  Floats decay;
  Floats strength;
  const float* decay_rate = nullptr;  // without it, `decay` has a logarithm for each key channel
  const float* decay_bias = nullptr;
  const float* skip = nullptr;
  int key_heads = 0;
  int neighbours = 1;  // value head h uses key head h / neighbours % key_heads
  int value_heads = 0;
  int key_dim = 0;
  int value_dim = 0;
  Floats slots;
  Floats out;

  const Chunk* chunks = nullptr;
  Count chunk_count;
  int longest_chunk = 0;
  const int32_t* save_slots = nullptr;
  const Span* long_chunks = nullptr;
  Count long_chunk_count;

  // Only where `Driver::fuses_delta_layer`. With a filter, the queries, keys and values are
  // slices of the convolution's input, which the launch also stores in the history.
  Convolution convolution;

  // Only beside a convolution. With a gate, out = gating(gate, the RMS norm of each head).
  Floats gate;
  Gating gating;
  const float* norm_weight = nullptr;  // [value_dim]
  float norm_epsilon = 0;
};

}  // namespace hf2q::gpu
