// Which queries and keys are an attention block's own.
#pragma once

#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {

constexpr float kLog2E = 1.4426950409F;
constexpr float kNoPeak = -1e30F;  // finite, so that differences of peaks are never NaN

__device__ inline float power_of_two(float exponent) {
  float result;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(exponent));
  return result;
}

struct AttentionLaunch : Attention {
  Divisor block_heads;   // of one group
  int block_tokens = 0;  // of one span; row r of a block is head r % block_heads of token r / it
  int block_spans = 1;   // more only if they are the single tokens of a lone chunk
  Divisor group_blocks;
  Divisor splits;
  int max_joiners = 0;       // of the splits of one tile of queries
  int window_alignment = 1;  // the tiles of source 0 start at a multiple of this power of two
  Divisor row_quads;         // of four channels of the result

  constexpr int head_blocks() const { return kv_heads * group_blocks.value; }
  constexpr bool values_are_keys() const {
    return sources[0].values.data == sources[0].keys.data &&
           sources[1].values.data == sources[1].keys.data;
  }
};

// A block's queries.
struct QueryTile {
  const AttentionLaunch& task;
  int head_block;
  int number;  // among the tiles of the launch that have these heads
  int chunk;
  int first_row;
  int first_index;
  int tokens;  // none if the block has no work
  int kv_head;
  int first_head;
  int heads;

  __device__ explicit QueryTile(const AttentionLaunch& task, int span_number = blockIdx.z)
      : task(task),
        head_block(static_cast<int>(blockIdx.x) / task.splits),
        number(span_number * gridDim.y + blockIdx.y) {
    const Span span = task.spans[span_number];
    // Late tokens see the most, so they go first.
    const int first = (gridDim.y - 1 - blockIdx.y) * task.block_tokens;
    chunk = span.chunk;
    first_row = span.first_row + first;
    first_index = span.past + first;
    tokens =
        span_number < *task.span_count.actual ? min(task.block_tokens, span.length - first) : 0;

    const int first_in_group = head_block % task.group_blocks * task.block_heads.value;
    kv_head = head_block / task.group_blocks;
    first_head = kv_head * task.group + first_in_group;
    heads = min(task.block_heads.value, task.group - first_in_group);
  }

  // A kernel's first call. A selection must be read before the block knows its keys.
  __device__ bool begin() const {
    let_next_kernel_start();
    if (tokens <= 0 || task.selects()) await_inputs();
    return tokens > 0;
  }

  __device__ int rows() const { return tokens * task.block_heads.value; }
  __device__ int token(int row) const { return row / task.block_heads; }
  __device__ int head(int row) const { return first_head + row % task.block_heads; }
  __device__ bool has(int row) const {
    return token(row) < tokens && row % task.block_heads < heads;
  }
  __device__ int lookahead(int token) const {
    if (task.lookahead == nullptr) return 0;
    return min(task.lookahead[first_row + min(token, tokens - 1)], task.max_lookahead);
  }
  __device__ const float* query(int row) const {
    return task.queries.row(first_row + token(row)) + head(row) * task.head_dim;
  }
  __device__ float* result(int row) const {
    return task.out.row(first_row + token(row)) + head(row) * task.value_dim;
  }
};

// Places in a source's rows, or in its list of selected rows.
struct KeyRange {
  int first = 0;
  int end = 0;

  __device__ bool holds(int place) const { return place >= first && place < end; }
  __device__ KeyRange from(int origin) const { return {first - origin, end - origin}; }
};

// Every key that some query of a block sees, in tiles: those of source 0, then those of source 1.
template <typename Tiling>
struct KeyTiles {
  const QueryTile& queries;
  KeyRange near;
  KeyRange far;
  int near_origin;  // of the first tile

  __device__ KeyRange range_of(const KeySource& source) const {
    if (!source.keys) return {};
    if (!source.selected) {
      const int last = queries.tokens - 1;
      return {source.keys.first_visible(queries.first_index),
              source.keys.visible_end(queries.first_index + last) + queries.lookahead(last)};
    }
    const int32_t* list = source.selected.row(queries.first_row);
    int count = 0;
#pragma unroll 1
    for (int first = 0; first < source.max_selected; first += Tiling::kThreads) {
      const int i = first + threadIdx.x;
      count += __syncthreads_count(i < source.max_selected && list[i] >= 0);
    }
    return {0, count};
  }

  __device__ explicit KeyTiles(const QueryTile& queries)
      : queries(queries),
        near(range_of(queries.task.sources[0])),
        far(range_of(queries.task.sources[1])),
        near_origin(Tiling::kAlignsWindows ? near.first & -queries.task.window_alignment
                                           : near.first) {}

  __device__ int near_count() const { return ceil_div(near.end - near_origin, Tiling::kKeys); }
  __device__ int count() const {
    return near_count() + ceil_div(far.end - far.first, Tiling::kKeys);
  }
  __device__ const KeySource& source(int tile) const {
    return queries.task.sources[tile >= near_count()];
  }

  // From the tile's first key to the end of its source's range.
  __device__ KeyRange rest(int tile) const {
    return tile < near_count()
               ? KeyRange{near_origin + tile * Tiling::kKeys, near.end}
               : KeyRange{far.first + (tile - near_count()) * Tiling::kKeys, far.end};
  }

  // The keys that any of the block's tokens sees, counted from the tile's first.
  __device__ KeyRange present(int tile) const {
    const KeyRange range = rest(tile);
    return {tile == 0 ? near.first - near_origin : 0, range.end - range.first};
  }

  // The keys that one of the block's tokens sees, counted from the tile's first.
  __device__ KeyRange visible(int tile, int token) const {
    const KeySource& from = source(tile);
    const KeyRange range = rest(tile);
    if (from.selected) return range.from(range.first);
    const int index = queries.first_index + token;
    return KeyRange{from.keys.first_visible(index),
                    from.keys.visible_end(index) + queries.lookahead(token)}
        .from(range.first);
  }

  // Where one of a tile's keys lies in its pool. Outside a range its nearest key repeats, to be
  // masked.
  __device__ int place(int tile, int key) const {
    const KeySource& from = source(tile);
    const KeyRange range = rest(tile);
    if constexpr (Tiling::kAlignsWindows) key = max(key, present(tile).first);
    const int nearest = min(range.first + key, range.end - 1);
    const int row = from.selected ? from.selected.row(queries.first_row)[nearest] : nearest;
    return from.keys.locate(queries.chunk, row);
  }
};

// The first kThreads of a block narrow its queries, times `factor`, into shared memory. Each has up
// to kMaxBatch loads in flight.
template <typename Tiling, int kThreads, int kMaxBatch>
__device__ void load_queries(const QueryTile& queries, uint32_t to, float factor = 1) {
  constexpr int kRowQuads = Tiling::kWidth / 4;
  constexpr int kPerThread = Tiling::kRows * kRowQuads / kThreads;
  constexpr int kBatch = kPerThread / ceil_div(kPerThread, kMaxBatch);
  static_assert(kPerThread % kBatch == 0);
#pragma unroll 1
  for (int first = 0; first < kPerThread; first += kBatch) {
    float4 quads[kBatch] = {};
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      const uint32_t index = (first + i) * kThreads + threadIdx.x;
      const int channel = index % kRowQuads * 4;
      if (queries.has(index / kRowQuads) && channel < queries.task.head_dim)
        quads[i] = load_quad(queries.query(index / kRowQuads) + channel, 0, 4);
    }
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      const uint32_t index = (first + i) * kThreads + threadIdx.x;
      const int at = Tiling::piece_at(index / kRowQuads, index % kRowQuads / 2) + index % 2 * 8;
      *static_cast<uint2*>(__cvta_shared_to_generic(to + at)) = narrow_quad(quads[i] * factor);
    }
  }
}

}  // namespace hf2q::cuda
