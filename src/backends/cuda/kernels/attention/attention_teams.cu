// Attention of single tokens, in warps that stream keys and values with no barrier for the block.
//
// The tokens of a draft share their blocks, so that its keys are read once and not once for each.
// Each token must still get the bits that it would get alone. So only those share whose keys are
// cut into the same tiles, and a window's tiles start at a round number, to make that usual.
#include "backends/cuda/kernels/attention/attention_team_softmax.cuh"

namespace hf2q::cuda {
namespace {

// Asks L2 for a block's rows while the kernels before this one still run. That is safe
// even for a row that one of them has yet to write.
template <typename Teams>
__device__ void prefetch_rows(const KeyTiles<Teams>& tiles, const Split& split) {
  const AttentionLaunch& task = tiles.queries.task;
  const int keys = (split.end_tile - split.first_tile) * Teams::kKeys;
  const int members = Teams::kMembers;
#pragma unroll 1
  for (int item = threadIdx.x; item < keys * members; item += Teams::kThreads) {
    const int tile = split.first_tile + item / members / Teams::kKeys;
    const uint32_t place = tiles.place(tile, item / members % Teams::kKeys);
    const auto fetch = [&](const KvPool& pool, int width) {
      const int first = item % members * Teams::kSlice;
      const std::byte* start =
          address_of<Teams::kBits>(pool, place, tiles.queries.kv_head * width + first);
#pragma unroll
      for (int at = 0; at < Teams::kSlice * Teams::kBits / 8; at += 64) {
        if (first + at * 8 / Teams::kBits < width)
          asm volatile("prefetch.global.L2 [%0];" ::"l"(start + at));
      }
    };
    fetch(tiles.source(tile).keys, task.head_dim);
    if (!task.values_are_keys()) fetch(tiles.source(tile).values, task.value_stride);
  }
}

// The next tile's keys load while this one's values are summed, and its values while its keys are
// scored. Where the values are the keys, the two buffers take turns instead.
template <typename Teams>
__device__ void attend_as_a_warp(const KeyTiles<Teams>& tiles, const Split& split,
                                 WarpSoftmax<Teams>& softmax) {
  const QueryTile& queries = tiles.queries;
  const AttentionLaunch& task = queries.task;
  const bool values_are_keys = task.values_are_keys();
  auto keys = softmax.buffer(0);
  auto values = softmax.buffer(1);
  const int first_key = softmax.team() * kTeamKeys;
  const auto locate = [&](int tile) {
    return tiles.place(min(tile, split.end_tile - 1), first_key + lane_index() % kTeamKeys);
  };
  const auto load_keys = [&](int tile, int place) {
    if (tile < split.end_tile) {
      keys.load(tiles.source(tile).keys, place, queries.kv_head, task.head_dim,
                softmax.first_channel());
    }
    end_copy_group();
  };
  const auto load_values = [&](int tile, int place) {
    if (tile < split.end_tile && !values_are_keys) {
      values.load(tiles.source(tile).values, place, queries.kv_head, task.value_stride,
                  softmax.first_channel());
    }
    end_copy_group();
  };

  const int first_place = locate(split.first_tile);
  int place = locate(split.first_tile + 1);
  softmax.start(split.number == 0 && first_key == 0 ? task.sinks : nullptr);
  if (softmax.first_channel() + Teams::kSlice > task.head_dim) softmax.clear_buffers();
  await_inputs();
  load_keys(split.first_tile, first_place);
  load_values(split.first_tile, first_place);
  softmax.load_queries();
#pragma unroll 1
  for (int tile = split.first_tile; tile < split.end_tile; ++tile) {
    const int later_place = locate(tile + 2);
    await_copies<1>();
    softmax.score(keys);
    if (values_are_keys) {
      const uint32_t free = values.start;
      values = keys;
      keys.start = free;
    }
    load_keys(tile + 1, place);

    const KeyRange present = tiles.present(tile);
    const bool tokens_differ = Teams::kPanels > 1 && (tile == 0 || present.end <= Teams::kKeys);
    softmax.weigh(
        [&](int row) { return tokens_differ ? tiles.visible(tile, queries.token(row)) : present; });
    await_copies<1>();
    softmax.add(values);
    load_values(tile + 1, place);
    place = later_place;
  }
}

// Its tokens' keys must be cut into the same tiles.
template <typename Teams>
__device__ void attend_in_a_block(const QueryTile& queries) {
  const AttentionLaunch& task = queries.task;
  const KeyTiles<Teams> tiles(queries);
  const Split split(queries, tiles.count());
  if (split.is_idle()) return;
  const bool is_short = task.is_invariant && tiles.count() <= kFewKeyTiles;
  if (is_short && !task.selects()) prefetch_rows<Teams>(tiles, split);
  WarpSoftmax<Teams> softmax = {queries};
  attend_as_a_warp<Teams>(tiles, split, softmax);

  softmax.for_panels([&](int panel) {
    panel == 0 ? __syncwarp() : __syncthreads();
    softmax.leave_result(panel);
    __syncthreads();
    const int row = panel * kTeamHeads + softmax.warp;
    if (softmax.warp >= kTeamHeads || !queries.has(row)) return;
    const float log_weight = join_teams<Teams>(softmax.warp, split.means(row), task.value_dim);
    if (lane_index() == 0) split.set_log_weight(row, log_weight);
  });
  split.finish<Teams::kThreads>();
}

template <typename Teams>
__global__ void __launch_bounds__(Teams::kThreads, Teams::kBlocksPerSm)
    attend_in_teams(const __grid_constant__ AttentionLaunch task) {
  const QueryTile queries(task);
  if (queries.begin()) attend_in_a_block<Teams>(queries);
}

// Has a bit for each of `count` tokens whose tiles differ from those of the token before.
template <typename Teams>
__device__ uint32_t changes_of_tiles(const AttentionLaunch& task, int first_span, int count) {
  const QueryTile own(task, first_span + min(lane_index(), count - 1));
  const KeyTiles<Teams> tiles(own);
  const auto changes = [](int value) {
    return __ballot_sync(kAllLanes, value != __shfl_up_sync(kAllLanes, value, 1));
  };
  return changes(tiles.near_origin) | changes(tiles.near_count()) | changes(tiles.count());
}

template <typename Teams>
__global__ void __launch_bounds__(Teams::kThreads, Teams::kBlocksPerSm)
    attend_for_a_draft(const __grid_constant__ AttentionLaunch task) {
  let_next_kernel_start();
  const int first_span = blockIdx.z * task.block_spans;
  const int count = min(task.block_spans, *task.span_count.actual - first_span);
  if (count <= 0) return await_inputs();
  uint32_t ends = changes_of_tiles<Teams>(task, first_span, count) | 1U << count;
#pragma unroll 1
  for (int first = 0; ends != 0; ends &= ends - 1) {
    QueryTile queries(task, first_span + first);
    queries.tokens = __ffs(ends) - 1 - first;
    first += queries.tokens;
    attend_in_a_block<Teams>(queries);
    __syncthreads();
  }
}

// With a selection, each token has keys of its own. A short window gains less than its extra tile
// costs.
bool can_share_keys(const Attention& task) {
  const auto& [near, far] = task.sources;
  return task.is_invariant && !task.selects() && near.keys.window >= kMinSharedWindow &&
         (!far.keys || far.keys.window == kUnbounded);
}

template <int kWidth, int kBits>
void enqueue_sized(Queue& queue, const Attention& task) {
  using Single = Teams<kWidth, kBits>;
  using Draft = Teams<kWidth, kBits, kWidth <= 256 ? 4 : 2>;
  static_assert(SplitResults::have_room(kTeamHeads, kWidth));
  static_assert(Draft::kSharedBytes <= kPortableSharedBytes);
  const AttentionKernel kernel = {.function = attend_in_teams<Single>,
                                  .rows = kTeamHeads,
                                  .tile_keys = Single::kKeys,
                                  .threads = Single::kThreads,
                                  .shared_bytes = Single::kSharedBytes,
                                  .blocks_per_sm = Single::kBlocksPerSm,
                                  .aligns_windows = can_share_keys(task)};
  if (!can_share_keys(task) || task.span_count.maximum == 1) return enqueue(queue, kernel, task);

  auto [all, grid] = plan_attention(queue.device, kernel, task);
  const int tokens = task.span_count.maximum;
  grid.z = ceil_div(tokens, Draft::kPanels * kTeamHeads / all.block_heads);
  all.block_spans = ceil_div<int>(tokens, grid.z);
  launch(queue, attend_for_a_draft<Draft>, grid, Draft::kThreads, Draft::kSharedBytes, all);
}

template <int kBits>
void enqueue_coded(Queue& queue, const Attention& task) {
  if (task.head_dim <= 64) return enqueue_sized<64, kBits>(queue, task);
  if (task.head_dim <= 128) return enqueue_sized<128, kBits>(queue, task);
  if (task.head_dim <= 256) return enqueue_sized<256, kBits>(queue, task);
  if (task.head_dim <= 512) return enqueue_sized<512, kBits>(queue, task);
  enqueue_sized<kLargestHead, kBits>(queue, task);
}

}  // namespace

void enqueue_in_teams(Queue& queue, const Attention& task) {
  const int bits = task.sources[0].keys.bits;
  (bits == 16 ? enqueue_coded<16> : bits == 8 ? enqueue_coded<8> : enqueue_coded<4>)(queue, task);
}

}  // namespace hf2q::cuda
