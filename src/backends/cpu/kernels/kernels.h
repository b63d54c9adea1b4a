// The inner loops, as a table of functions that each instruction set fills. They are unthreaded and
// allocate nothing. Each output is computed by the same operations in the same order, whatever
// else is in the call, so neither threads nor batches can change a result.
#pragma once

#include <cstddef>
#include <cstdint>

#include "graph/ops.h"

namespace hf2q::cpu {

constexpr int kCacheLine = 64;
constexpr int kGroupSize = 32;  // activations that share a scale
constexpr int kSpanGroups = 8;
constexpr int kSpanSize = kGroupSize * kSpanGroups;  // columns that are unpacked at once
constexpr int kBlockRows = 32;  // weight rows or keys that are unpacked at once
constexpr int kMaxMatmulTokens = 96;
constexpr int kDeltaStrip = 64;  // value channels of a DeltaNet state that are updated at once

// Activations rounded to bytes: value = scale * code. The sums serve the weights' offsets.
struct ByteGroup {
  int8_t codes[kGroupSize];
  float scale;
  int32_t negated_sum;
  int32_t negated_half_sums[2];
};

struct ByteSpan {
  ByteGroup groups[kSpanGroups];
};

// Rows of f32 that lie `stride` values apart.
struct Array {
  float* data;
  int64_t stride;

  [[gnu::always_inline]] float* row(int64_t index) const { return data + index * stride; }
};

// Float weights read `values`. Block weights read span s of row r at spans[s * span_stride + r].
struct MatmulInput {
  Array values;
  const ByteSpan* spans;
  int64_t span_stride;
};

struct WeightRows {
  DType type;
  const std::byte* data;
  size_t row_bytes;
  int rows;
  int columns;
  const std::byte* upcoming;  // a hint: the weights that will be read after these
};

// Rows `first` to `first + count - 1` of an input or, with a `list`, the rows that it names there.
struct TokenRange {
  const int32_t* list;
  int first;
  int count;
};

// Rows of floats, or as `compress` leaves them, that may lie anywhere.
struct RowBlock {
  const std::byte* rows[kBlockRows];
  DType type;
  int width;
  const std::byte* upcoming;  // a hint: as many bytes from here will be read next
};

// A softmax in progress, over the scores seen so far.
struct Softmax {
  float reference;  // a score near the highest
  float total;      // of exp(score - reference)
};

// One block's scores for `count` queries that see the same rows of it.
struct BlockScores {
  float* scores;  // [count, kBlockRows]
  int count;
  int first_visible;
  int end_visible;
  float scale;
};

// One token's update of up to kDeltaStrip value channels of a head. The query and key are not yet
// normalized. States hold key_dim * kDeltaStrip values, and may be the same.
struct DeltaUpdate {
  const float* query;
  const float* key;
  int key_dim;
  const float* values;
  int channels;
  float decay;
  float strength;
  const float* state;
  float* next_state;
  float* out;
  float skip = 0;  // only for a selective scan, whose `strength` is its step
};

struct Kernels {
  int lanes;  // of a vector; the layout of a DeltaNet state depends on it

  // Rounds a row of whole groups to bytes. Span s goes to spans[s * span_stride].
  void (*quantize)(const float* x, int width, ByteSpan* spans, int64_t span_stride);

  // out[t][r] = row r of the weights . token t, for at most kMaxMatmulTokens tokens.
  void (*multiply)(const WeightRows& weights, const MatmulInput& input, TokenRange tokens,
                   Array out);

  // scores[q][r] = queries[q] . row r, with kBlockRows scores for each query.
  void (*score_rows)(const RowBlock& keys, const float* const* queries, int count, float* scores);

  // Turns scores into weights, extends each query's softmax, and rescales its sums to match.
  void (*weigh_scores)(const BlockScores& block, Softmax* softmaxes, Array sums);

  // sums[q] += the sum over r of weights[q][r] * row r. Rows of sums are padded to kBlockRows.
  void (*mix_rows)(const RowBlock& values, const float* const* weights, int count, Array sums);

  void (*update_delta)(const DeltaUpdate& update);
  void (*update_scan)(const DeltaUpdate& update);

  // Multiplies what a strip of state holds for key channel c by exp(logarithms[c]).
  void (*decay_channels)(const float* state, const float* logarithms, int key_dim, int channels,
                         float* out);

  float (*dot)(const float* a, const float* b, int width);

  // The rest work channel by channel, and `out` may be an input. The weight of `normalize`, a bias,
  // an addend or `up` may be null.
  void (*normalize)(const float* x, const float* weight, float epsilon, float* out, int width);
  void (*layer_norm)(const float* x, const float* weight, const float* bias, float epsilon,
                     float* out, int width);
  void (*scale_add)(const float* x, float factor, const float* addend, float* out, int width);
  void (*add_matmuls)(const float* a, const float* b, float* sums, int width);
  void (*gate)(const Gating& gating, const float* gate, const float* up, float* out, int width);
  void (*soft_cap)(const float* x, float cap, float* out, int width);
  void (*softmax)(float* values, int width);
  void (*upcast)(const std::byte* halves, float* out, int width);
  void (*narrow)(const float* x, std::byte* halves, int width);

  // Rounds whole blocks to Q8_0 or Q4_0, as graph/kv_compression.h says.
  void (*compress)(DType type, const float* x, std::byte* blocks, int width);

  // Multiplies each run of `size` channels by the orthonormal Hadamard matrix.
  void (*hadamard)(float* x, int size, int width);

  // x = x * cosines + each channel's partner * sines. The tables have an entry for each channel.
  void (*rotate)(float* x, const float* cosines, const float* sines, Pairing pairing, int pairs);

  // Reads whole cache lines as fast as it can, and returns their XOR.
  uint32_t (*stream)(const std::byte* data, size_t size);
};

// clang-format off
namespace portable { extern const Kernels kKernels; }
namespace avx2 { extern const Kernels kKernels; }
namespace avx_vnni { extern const Kernels kKernels; }
namespace avx512 { extern const Kernels kKernels; }
namespace neon_dot { extern const Kernels kKernels; }
namespace neon_i8mm { extern const Kernels kKernels; }
// clang-format on

}  // namespace hf2q::cpu
