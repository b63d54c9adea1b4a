// A tile of up to 16 tokens, prepared for the chunked form of the GatedDelta op.
//
// Queries and keys are held at unit length, so that f16 suits them whatever their size, and their
// true lengths go into the gains. With S the state before the tile, and a row for each token:
//   R   = value_gains * V - recall_gains * (K S)
//   W   = R + solution R                              what each token adds along its key
//   out = answer_gains * (Q S) + scores W
//   S   = decay * S + K^T (to_end * W)
// A scan recalls nothing, so its W is value_gains * V.
//
// Tensor cores take 11 bits of each operand. Every product also multiplies what that rounding left,
// so the results are nearly as exact as those of the loop in f32.
#pragma once

#include "backends/cuda/kernels/attention/delta.cuh"
#include "backends/cuda/kernels/tensor_cores.cuh"

namespace hf2q::cuda {

constexpr int kTileTokens = 16;
constexpr int kKeySteps = kLargestDeltaKey / 16;

// Rows this far apart do not share banks.
using TokenMatrix = float[kTileTokens][kTileTokens + 8];

// For each 16 key channels and each half of the tokens, the two words of `multiply_add`'s b. A
// lane's four rows in it stand for the channels from 4 * (lane % 4) on, which it loads in one
// piece.
using TilePlane = uint32_t[kKeySteps][2][2][kWarp];

struct TileVectors {
  TilePlane halves;
  TilePlane remainders;
};

// Four words of an operand, in two parts.
struct SplitWords {
  uint32_t halves[4];
  uint32_t remainders[4];

  __device__ void set(int word, float low, float high) {
    halves[word] = narrow_pair(low, high);
    remainders[word] = narrow_remainders(low, high);
  }
};

// As `multiply_add`, with two of b's words.
__device__ inline void multiply_add(float* sum, const SplitWords& a, const SplitWords& b, int first,
                                    int second) {
  multiply_add(sum, a.remainders, b.halves[first], b.halves[second]);
  multiply_add(sum, a.halves, b.remainders[first], b.remainders[second]);
  multiply_add(sum, a.halves, b.halves[first], b.halves[second]);
}

struct alignas(16) DeltaTile {
  TileVectors queries;
  TileVectors keys;
  TokenMatrix solution;  // both are lower triangular
  TokenMatrix scores;
  float value_gains[kTileTokens];
  float recall_gains[kTileTokens];
  float answer_gains[kTileTokens];
  float to_end[kTileTokens];
  float decays[kTileTokens];  // of each token by itself
  float decay;
  int length;
  int32_t save_slot;  // for the state after it
};

struct TileRows {
  int first;
  int length;
};

// What one warp loads for a tile. With g = lane / 4, a lane has parts of the vectors of tokens g
// and g + 8, and the scalars of one of those. The tokens past the tile's end repeat its last.
template <bool kScans>
struct RawTile {
  float4 queries[2][kKeySteps] = {};
  float4 keys[2][kKeySteps] = {};
  RawScalars<kScans> scalars;

  __device__ static int own_token() { return lane_index() / 4 + lane_index() % 2 * 8; }

  __device__ void load(const DeltaLaunch& task, const DeltaHead& head, TileRows rows) {
    const auto row_of = [&](int token) { return rows.first + min(token, rows.length - 1); };
    const int column = lane_index() % 4 * 4;
    const int start = task.key_head(head.index) * task.key_dim + column;
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const int row = row_of(lane_index() / 4 + 8 * half);
      const auto* query = reinterpret_cast<const float4*>(task.queries.row(row) + start);
      const auto* key = reinterpret_cast<const float4*>(task.keys.row(row) + start);
#pragma unroll
      for (int step = 0; step < kKeySteps; ++step) {
        if (16 * step + column >= task.key_dim) continue;
        queries[half][step] = query[4 * step];
        keys[half][step] = key[4 * step];
      }
    }
    scalars.load(task, head, row_of(own_token()));
  }

  // Fills in the vectors, their products with each other, and gains that lack the decays.
  __device__ void narrow_into(DeltaTile& tile, const DeltaRule& task, const DeltaHead& head,
                              int length) const {
    const Lengths query_lengths(queries);
    const Lengths key_lengths(keys);
    float overlaps[2][4] = {};
    float scores[2][4] = {};
#pragma unroll
    for (int step = 0; step < kKeySteps; ++step) {
      const SplitWords query = query_lengths.narrow(queries, step, tile.queries);
      const SplitWords key = key_lengths.narrow(keys, step, tile.keys);
#pragma unroll
      for (int n = 0; n < 2; ++n) {
        if constexpr (!kScans) multiply_add(overlaps[n], key, key, n, n + 2);
        multiply_add(scores[n], query, key, n, n + 2);
      }
    }
    if constexpr (!kScans) store_sums(tile.solution, overlaps);
    store_sums(tile.scores, scores);

    const int token = own_token();
    const TokenScalars own = scalars.prepared(head);
    const float key_length = key_lengths.own(1);
    const float value_gain = token < length ? own.strength * key_length : 0;
    const float query_length = query_lengths.own(task.key_dim);
    if (lane_index() % 4 >= 2) return;
    tile.value_gains[token] = value_gain;
    tile.recall_gains[token] = value_gain * key_length;
    tile.answer_gains[token] = query_length;
    tile.decays[token] = token < length ? own.decay : 1;
    if (token + 1 < kTileTokens) return;
    tile.length = length;
    tile.save_slot = own.save_slot;
  }

 private:
  __device__ static float product(const float4 (&a)[kKeySteps], const float4 (&b)[kKeySteps]) {
    float sum = 0;
#pragma unroll
    for (int step = 0; step < kKeySteps; ++step) sum = add_dot(sum, a[step], b[step]);
    return warp_reduce<4>(sum, Sum());
  }

  struct Lengths {
    float squares[2];
    float inverses[2];

    __device__ explicit Lengths(const float4 (&vectors)[2][kKeySteps]) {
#pragma unroll
      for (int half = 0; half < 2; ++half) {
        squares[half] = product(vectors[half], vectors[half]) + 1e-36F;
        inverses[half] = rsqrtf(squares[half]);
      }
    }

    __device__ SplitWords narrow(const float4 (&vectors)[2][kKeySteps], int step,
                                 TileVectors& copy) const {
      SplitWords words;
#pragma unroll
      for (int half = 0; half < 2; ++half) {
        const float4 quad = vectors[half][step] * inverses[half];
        words.set(half, quad.x, quad.y);
        words.set(half + 2, quad.z, quad.w);
#pragma unroll
        for (int word = 0; word < 2; ++word) {
          copy.halves[step][half][word][lane_index()] = words.halves[half + 2 * word];
          copy.remainders[step][half][word][lane_index()] = words.remainders[half + 2 * word];
        }
      }
      return words;
    }

    // Of the lane's own token, once DeltaNet has normalized it.
    __device__ float own(float divisor_squared) const {
      const float sum = lane_index() % 2 == 0 ? squares[0] : squares[1];
      return sum * rsqrtf(sum) * (kScans ? 1 : rsqrtf((sum + kDeltaEpsilon) * divisor_squared));
    }
  };

  __device__ static void store_sums(TokenMatrix& matrix, const float (&sums)[2][4]) {
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      float* at = &matrix[lane_index() / 4 + i % 2 * 8][lane_index() % 4 * 2 + i / 2 * 8];
      *reinterpret_cast<float2*>(at) = {sums[i / 2][i % 2 * 2], sums[i / 2][i % 2 * 2 + 1]};
    }
  }
};

// Completes a tile in f32. Half of the warp inverts I + the keys' overlaps by forward substitution,
// a column in each lane, and the other half takes the columns of the scores. The decay between two
// tokens factors out of the inverse. It is a running product, which no strong decay can overflow.
template <bool kScans>
__device__ void solve_tile(DeltaTile& tile) {
  const int column = lane_index() % kTileTokens;
  const bool solves = lane_index() < kTileTokens;
  float inverse[kTileTokens];
  float results[kTileTokens];
  float since_start = 1;
  float since_column = 0;
  __syncwarp();
#pragma unroll
  for (int row = 0; row < kTileTokens; ++row) {
    float sum = 0;
#pragma unroll
    for (int i = 0; i < row && !kScans; ++i) sum = fmaf(tile.solution[row][i], inverse[i], sum);
    sum *= -tile.recall_gains[row];
    inverse[row] = row == column ? 1 : sum;
    since_column = row == column ? 1 : since_column * tile.decays[row];
    if (row <= column) since_start *= tile.decays[row];
    const float score = tile.scores[row][column] * tile.answer_gains[row];
    results[row] = since_column * (solves ? sum : score);
  }
  __syncwarp();
  TokenMatrix& matrix = solves ? tile.solution : tile.scores;
#pragma unroll
  for (int row = 0; row < kTileTokens; ++row) matrix[row][column] = results[row];
  (solves ? tile.recall_gains : tile.answer_gains)[column] *= since_start;
  if (solves) tile.to_end[column] = since_column;
  if (lane_index() == kWarp - 1) tile.decay = since_start;
}

}  // namespace hf2q::cuda
