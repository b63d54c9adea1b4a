// How an attention block is laid out, and which queries and keys are its own.
#pragma once

#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {

// A block has kBands bands of 16 query rows, and takes kKeys keys at a time. Each band has kParts
// warps, which share out the keys while scoring, and the channels while summing values.
template <int kWidth_, int kBands_, int kParts_, int kKeys_>
struct Tiling {
  static constexpr int kWidth = kWidth_;  // heads are filled up to this with zeros
  static constexpr int kBands = kBands_;
  static constexpr int kParts = kParts_;
  static constexpr int kKeys = kKeys_;

  static constexpr int kRows = 16 * kBands;
  static constexpr int kThreads = kWarp * kBands * kParts;
  static constexpr int kWarpKeys = kKeys / kParts;
  static constexpr int kWarpChannels = kWidth / kParts;
  static constexpr int kBlocksPerSm = kRows * kWidth > 16384 ? 1 : 2;  // as registers allow

  // Larger blocks have no registers to spare for values whose heads are narrower than the keys'.
  static constexpr bool kTakesNarrowValues = kBands == 1;
  static constexpr bool kAddsBias = false;

  // Shared memory holds queries, keys and values; then, for the warps of a band to exchange,
  // weights and a number for each row.
  static constexpr int kRowBytes = 2 * kWidth;
  static constexpr int kKeysAt = kRows * kRowBytes;
  static constexpr int kValuesAt = kKeysAt + kKeys * kRowBytes;
  static constexpr int kWeightsAt = kValuesAt + kKeys * kRowBytes;
  static constexpr int kWeightRowBytes = 2 * kKeys + 16;
  static constexpr int kExchangeAt = kWeightsAt + kRows * kWeightRowBytes;
  static constexpr int kSharedBytes = kParts == 1 ? kWeightsAt : kExchangeAt + kRows * kParts * 4;

  // Where a piece of 16 bytes lies. The swizzle puts eight rows' pieces in different banks.
  __device__ static int piece_at(int row, int piece) {
    return row * kRowBytes + (piece ^ (row & 7)) * 16;
  }
};

// Few models have a relative bias, so only kernels of their own add it.
template <typename Tiling>
struct Biased : Tiling {
  static constexpr bool kAddsBias = true;
};

struct AttentionLaunch : Attention {
  Divisor block_heads;   // of one group
  int block_tokens = 0;  // of one span; row r of a block is head r % block_heads of token r / it
  int block_rows = 0;
  Divisor group_blocks;
  Divisor splits;
  Divisor row_quads;  // of four channels of the result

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
  int chunk;
  int first_row;
  int first_index;
  int tokens;  // none if the block has no work
  int kv_head;
  int first_head;
  int heads;

  __device__ QueryTile(const AttentionLaunch& task, int head_block)
      : task(task), head_block(head_block) {
    const Span span = task.spans[blockIdx.z];
    // Late tokens see the most, so they go first.
    const int first = (gridDim.y - 1 - blockIdx.y) * task.block_tokens;
    chunk = span.chunk;
    first_row = span.first_row + first;
    first_index = span.past + first;
    tokens = blockIdx.z < *task.span_count.actual ? min(task.block_tokens, span.length - first) : 0;

    const int first_in_group = head_block % task.group_blocks * task.block_heads.value;
    kv_head = head_block / task.group_blocks;
    first_head = kv_head * task.group + first_in_group;
    heads = min(task.block_heads.value, task.group - first_in_group);
  }

  // Numbers the blocks that share its keys among all of the launch.
  __device__ int first_split() const {
    return ((blockIdx.z * gridDim.y + blockIdx.y) * task.head_blocks() + head_block) *
           task.splits.value;
  }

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
        far(range_of(queries.task.sources[1])) {}

  __device__ int near_count() const { return ceil_div(near.end - near.first, Tiling::kKeys); }
  __device__ int count() const {
    return near_count() + ceil_div(far.end - far.first, Tiling::kKeys);
  }
  __device__ const KeySource& source(int tile) const {
    return queries.task.sources[tile >= near_count()];
  }

  // From the tile's first key to the end of its source's range.
  __device__ KeyRange rest(int tile) const {
    return tile < near_count()
               ? KeyRange{near.first + tile * Tiling::kKeys, near.end}
               : KeyRange{far.first + (tile - near_count()) * Tiling::kKeys, far.end};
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

  // Where one of a tile's keys lies in its pool. Past the end of a range the last key repeats, to
  // be masked.
  __device__ int place(int tile, int key) const {
    const KeySource& from = source(tile);
    const KeyRange range = rest(tile);
    const int present = min(range.first + key, range.end - 1);
    const int row = from.selected ? from.selected.row(queries.first_row)[present] : present;
    return from.keys.locate(queries.chunk, row);
  }
};

// The first kThreads of a block narrow its queries into shared memory. Each has up to kMaxBatch
// loads in flight.
template <typename Tiling, int kThreads, int kMaxBatch>
__device__ void load_queries(const QueryTile& queries, uint32_t to) {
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
      *static_cast<uint2*>(__cvta_shared_to_generic(to + at)) = narrow_quad(quads[i]);
    }
  }
}

}  // namespace hf2q::cuda
