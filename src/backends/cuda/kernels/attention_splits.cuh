// When there are too few tiles of queries to fill the device, several blocks share the keys of
// one, and the last to finish joins their results.
#pragma once

#include "backends/cuda/kernels/attention_band.cuh"
#include "backends/cuda/kernels/tuning.h"

namespace hf2q::cuda {

// A block's share of some tiles of keys. It has none unless `number` is below `count`.
struct Split {
  int number;
  int count;
  int first_tile;
  int end_tile;

  __device__ Split(const AttentionLaunch& task, int tiles) {
    const int each = ceil_div(tiles, tiles > task.unsplit_tiles ? task.splits.value : 1);
    number = static_cast<int>(blockIdx.x) % task.splits;
    count = ceil_div(tiles, each);
    first_tile = number * each;
    end_tile = min(first_tile + each, tiles);
  }

  __device__ int first_block() const {
    return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x - number;
  }
};

// Each split leaves its rows' means, and the log of the weight behind each.
template <typename Tiling>
struct SplitResults {
  static constexpr int kFloats = Tiling::kRows * (Tiling::kWidth + 1);
  static constexpr int kMostSplits = std::min(Tiling::kValuesAt / 4 / Tiling::kRows, 64);
  static_assert(kFloats <= Partials::kFloatsPerBlock);

  float* start;

  __device__ float* means(int split, int row) const {
    return start + split * kFloats + row * Tiling::kWidth;
  }
  __device__ float* log_weight(int split, int row) const {
    return means(split, Tiling::kRows) + row;
  }

  __device__ void join(const QueryTile& queries, int splits) const {
    const int rows = queries.tokens * queries.task.block_heads.value;
    float* shares = shared_memory<float>();
    for (int row = warp_index(); row < rows; row += Tiling::kThreads / kWarp) {
      if (!queries.has(row)) continue;
      float own[2];
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        const int split = lane_index() + i * kWarp;
        own[i] = split < splits ? __ldcg(log_weight(split, row)) : -INFINITY;
      }
      const float peak = warp_reduce(fmaxf(own[0], own[1]), Max());
      for (float& weight : own) weight = power_of_two(weight - peak);
      const float total = warp_reduce(own[0] + own[1], Sum());
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        const int split = lane_index() + i * kWarp;
        if (split < splits) shares[row * splits + split] = own[i] / total;
      }
    }
    __syncthreads();

    const int quads = queries.task.head_dim / 4;
    for (int i = threadIdx.x; i < rows * quads; i += Tiling::kThreads) {
      const int row = i / quads;
      if (!queries.has(row)) continue;
      constexpr int kBatch = 12;
      float4 total = {};
      for (int first = 0; first < splits; first += kBatch) {
        float4 loaded[kBatch];
#pragma unroll
        for (int j = 0; j < kBatch; ++j) {
          if (first + j < splits)
            loaded[j] = __ldcg(reinterpret_cast<const float4*>(means(first + j, row)) + i % quads);
        }
#pragma unroll
        for (int j = 0; j < kBatch; ++j) {
          if (first + j < splits) total = total + loaded[j] * shares[row * splits + first + j];
        }
      }
      reinterpret_cast<float4*>(queries.row_in(queries.task.out, row))[i % quads] = total;
    }
  }
};

template <typename Tiling>
void launch_attention(Queue& queue, void (*kernel)(AttentionLaunch), const Attention& task) {
  AttentionLaunch all = {task};
  all.block_heads = Divisor(std::min(task.group, Tiling::kRows));
  all.group_blocks = Divisor(ceil_div(task.group, all.block_heads.value));
  all.block_tokens = task.sources[1].selected ? 1 : Tiling::kRows / all.block_heads;
  all.unsplit_tiles = kUnsplitKeyTiles;

  const int head_blocks = task.kv_heads * all.group_blocks.value;
  const int token_blocks = ceil_div(task.longest_span, all.block_tokens);
  int most_tiles = 0;
  for (const KeySource& source : task.sources) {
    if (!source.keys) continue;
    const int visible = std::min(task.context / source.keys.tokens_per_row, source.keys.window);
    most_tiles += ceil_div(source.selected ? source.most_selected : visible, Tiling::kKeys);
  }
  const int wanted = kAttentionBlocksPerProcessor * queue.device.processors /
                     (head_blocks * token_blocks * task.span_count.most);
  all.splits =
      Divisor(std::max(std::min({wanted, most_tiles, SplitResults<Tiling>::kMostSplits}), 1));
  launch(queue, kernel, dim3(head_blocks * all.splits.value, token_blocks, task.span_count.most),
         Tiling::kThreads, Tiling::kSharedBytes, all);
}

}  // namespace hf2q::cuda
