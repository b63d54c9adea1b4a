// When there are too few tiles of queries to fill the device, several blocks share the keys of
// one. The last to finish joins their results or, if that would take it long, another kernel does.
#pragma once

#include "backends/cuda/kernels/attention/attention_band.cuh"
#include "backends/cuda/kernels/tuning.h"

namespace hf2q::cuda {

// How many splits' results a thread of that last block loads at once.
constexpr int kJoinBatch = 18;

// What the splits of one tile of queries leave: each row's means, and the log of the weight behind
// them. The first also tells a kernel that joins them how many they are.
class SplitResults {
 public:
  static constexpr bool have_room(int rows, int head_dim) {
    return kAttentionBlocksPerSm * split_floats(rows, head_dim) <=
           kPartialBlocksPerSm * kPartialFloatsPerBlock;
  }

  __device__ explicit SplitResults(const QueryTile& queries)
      : queries_(queries),
        floats_(split_floats(queries.task.block_rows, queries.task.value_dim)),
        start_(queries.task.partials.sums + int64_t{queries.first_split()} * floats_) {}

  __device__ float* means(int split, int row) const {
    return start_ + split * floats_ + row * queries_.task.value_dim;
  }
  __device__ float* log_weight(int split, int row) const {
    return means(split, queries_.task.block_rows) + row;
  }
  __device__ int* count() const {
    return reinterpret_cast<int*>(log_weight(0, queries_.task.block_rows));
  }

  // Writes four channels of the result. `item` counts such quads through all rows.
  template <int kBatch>
  __device__ void join(int splits, int item) const {
    const int quads = queries_.task.value_dim / 4;
    const int row = item / quads;
    const int quad = item % quads;
    if (!queries_.has(row)) return;
    float peak = kNoPeak;
    float total = 0;
    float4 sum = {};
#pragma unroll 1
    for (int first = 0; first < splits; first += kBatch) {
      float log_weights[kBatch];
      float4 parts[kBatch];
#pragma unroll
      for (int i = 0; i < kBatch; ++i) {
        const int split = first + i;
        log_weights[i] = split < splits ? __ldcg(log_weight(split, row)) : -INFINITY;
        parts[i] =
            split < splits ? __ldcg(reinterpret_cast<float4*>(means(split, row)) + quad) : float4{};
      }
      const float old_peak = peak;
#pragma unroll
      for (const float each : log_weights) peak = fmaxf(peak, each);
      const float fading = power_of_two(old_peak - peak);
      total *= fading;
      sum = sum * fading;
#pragma unroll
      for (int i = 0; i < kBatch; ++i) {
        const float weight = power_of_two(log_weights[i] - peak);
        total += weight;
        sum = sum + parts[i] * weight;
      }
    }
    reinterpret_cast<float4*>(queries_.result(row))[quad] = sum * (1 / total);
  }

 private:
  const QueryTile& queries_;
  int floats_;  // of one split
  float* start_;
};

// A block's share of some tiles of keys. It has none unless `number` is below `count`.
struct Split {
  const QueryTile& queries;
  int number;
  int count;
  int first_tile;
  int end_tile;

  __device__ Split(const QueryTile& queries, int tiles) : queries(queries) {
    const AttentionLaunch& task = queries.task;
    const int each = ceil_div(tiles, tiles > kUnsplitKeyTiles ? task.splits.value : 1);
    number = static_cast<int>(blockIdx.x) % task.splits;
    count = ceil_div(tiles, each);
    first_tile = number * each;
    end_tile = min(first_tile + each, tiles);
  }

  // Where a row's weighted mean of this block's values goes.
  __device__ float* means(int row) const {
    return count > 1 ? SplitResults(queries).means(number, row) : queries.result(row);
  }

  __device__ void set_log_weight(int row, float log_weight) const {
    if (count > 1) *SplitResults(queries).log_weight(number, row) = log_weight;
  }

  // For the kernel that joins the splits, if there is one.
  __device__ void leave_count() const {
    if (queries.task.join_blocks > 0 && number == 0 && threadIdx.x == 0)
      *SplitResults(queries).count() = count;
  }

  // The whole block calls it, once it has written its means and their weights.
  __device__ void finish() const {
    const AttentionLaunch& task = queries.task;
    const SplitResults results(queries);
    if (task.join_blocks > 0) return leave_count();
    if (count > 1 && arrives_last(task.partials.counters + queries.first_split(), count)) {
      for (int item = threadIdx.x; item < task.block_quads(); item += blockDim.x)
        results.join<kJoinBatch>(count, item);
    }
  }
};

struct AttentionKernel {
  void (*function)(AttentionLaunch);
  int rows;           // of queries, that a block can take
  int tile_keys;      // that it takes at a time
  int key_alignment;  // its first tile starts at a multiple of this
  int threads;
  int shared_bytes;
  int blocks_per_sm = kAttentionBlocksPerSm;  // if shared memory allows
  bool can_join = true;                       // whether it calls `Split::finish`
};

void enqueue(Queue& queue, const AttentionKernel& kernel, const Attention& task);

// The part of attention for many tokens on Hopper. False on other devices, and for values wider
// than 512.
bool enqueue_in_warpgroups(Queue& queue, const Attention& task);

}  // namespace hf2q::cuda
