// The choice among attention's kernels, and the one that takes many tokens without `wgmma`, or any
// number with a bias. It is tiled, with a running softmax, and all its warps both copy and
// multiply.
//
// The rows of a block are the query heads that share a KV head, for one token or for many, so keys
// are read once for all of them.
#include "backends/cuda/kernels/attention/attention_dynamic_bias.cuh"
#include "backends/cuda/kernels/attention/attention_loaders.cuh"
#include "backends/cuda/kernels/attention/attention_splits.cuh"

namespace hf2q::cuda {
namespace {

template <typename Tiling>
__device__ void add_relative_bias(const KeyTiles<Tiling>& tiles, int tile, int lower,
                                  Band<Tiling>& band) {
  const QueryTile& queries = tiles.queries;
  const int row = band.row(lower);
  if (!queries.has(row)) return;
  const int distance = tiles.rest(tile).first - (queries.first_index + queries.token(row));
  if (queries.task.dynamic_bias.states) return add_dynamic_bias(queries, lower, -distance, band);
  const int reach = queries.task.bias_reach;
  const float* centre = queries.task.relative_bias + queries.head(row) * (2 * reach + 1) + reach;
  band.add_bias(lower,
                [=](int key) { return centre[min(max(distance + key, -reach), reach)] * kLog2E; });
}

// Values load while keys are scored, and the next keys while values are summed. Where the values
// are the keys, the two buffers take turns instead.
template <typename Loader, typename Tiling>
__device__ void attend_to_tiles(const KeyTiles<Tiling>& tiles, int first, int end,
                                Band<Tiling>& band) {
  const AttentionLaunch& task = tiles.queries.task;
  const bool values_are_keys = task.values_are_keys();
  const uint32_t shared = shared_address(shared_memory<std::byte>());
  uint32_t keys = shared + Tiling::kKeysAt;
  uint32_t other = shared + Tiling::kValuesAt;
  const int tokens[2] = {tiles.queries.token(band.row(0)), tiles.queries.token(band.row(1))};

  Loader key_loader = {tiles.queries, task.head_dim};
  Loader value_loader = {tiles.queries, task.value_stride};
  const auto copy_keys = [&](const auto& rows, int tile, uint32_t to) {
    key_loader.copy(rows, tiles.source(tile).keys, to);
  };
  const auto copy_values = [&](const auto& rows, int tile) {
    value_loader.copy(rows, tiles.source(tile).values, other);
  };

  Places<Tiling> places(tiles, first);
  if (task.value_stride < Tiling::kWidth) clear_keys_and_values<Tiling>();
  await_inputs();
  copy_keys(places, first, keys);
  if (!values_are_keys) copy_values(places, first);
  end_copy_group();
  band.load(tiles.queries);

  KeyRange visible[2];
  for (int tile = first; tile < end; ++tile) {
    const Places<Tiling> next_places(tiles, min(tile + 1, end - 1));
    await_copies<0>();
    key_loader.finish(keys);
    __syncthreads();
    if (!values_are_keys && tile > first) copy_values(places, tile);
    if (values_are_keys && tile + 1 < end) copy_keys(next_places, tile + 1, other);
    end_copy_group();
    places = next_places;

    band.score(keys, task.scale * kLog2E);
    if constexpr (Tiling::kAddsBias) {
#pragma unroll
      for (int lower = 0; lower < 2; ++lower) add_relative_bias(tiles, tile, lower, band);
    }
    band.add_up_parts();
    if (!values_are_keys && tile + 1 < end) copy_keys(places, tile + 1, keys);
    end_copy_group();
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      const bool is_new_source = tile == first || tile == tiles.near_count();
      visible[lower] =
          is_new_source ? tiles.visible(tile, tokens[lower]) : visible[lower].from(Tiling::kKeys);
      band.weigh(lower, visible[lower]);
    }

    if (!values_are_keys) {
      await_copies<1>();
      value_loader.finish(other);
    }
    __syncthreads();
    band.add_values(values_are_keys ? keys : other);
    if (values_are_keys) {
      const uint32_t used = keys;
      keys = other;
      other = used;
    }
  }
}

template <typename Tiling, typename Loader>
__global__ void __launch_bounds__(Tiling::kThreads, Tiling::kBlocksPerSm)
    attend(const __grid_constant__ AttentionLaunch task) {
  const QueryTile queries(task);
  if (!queries.begin()) return;
  const KeyTiles<Tiling> tiles(queries);
  const Split split(queries, tiles.count());
  if (split.is_idle()) return;

  Band<Tiling> band;
#pragma unroll
  for (int lower = 0; lower < 2; ++lower) {
    if (task.sinks == nullptr || split.number > 0 || !queries.has(band.row(lower))) continue;
    band.start_at_sink(lower, task.sinks[queries.head(band.row(lower))]);
  }
  if (Tiling::kAddsBias && task.dynamic_bias.states && split.number == 0) {
    await_inputs();
    start_with_dynamic_sinks(queries, band);
  }
  attend_to_tiles<Loader>(tiles, split.first_tile, split.end_tile, band);
  band.finish();

#pragma unroll
  for (int lower = 0; lower < 2; ++lower) {
    const int row = band.row(lower);
    if (!queries.has(row)) continue;
    band.write(lower, split.means(row), task.value_dim);
    if (band.leads_rows()) split.set_log_weight(row, band.peaks[lower] + log2f(band.totals[lower]));
  }
  split.finish<Tiling::kThreads>();
}

template <typename Tiling, template <typename> typename Loader>
void enqueue_with(Queue& queue, const Attention& task) {
  static_assert(SplitResults::have_room(Tiling::kRows, Tiling::kValueWidth));
  static_assert(Tiling::kSharedBytes <= kPortableSharedBytes);
  enqueue(queue,
          {.function = attend<Tiling, Loader<Tiling>>,
           .rows = Tiling::kRows,
           .tile_keys = Tiling::kKeys,
           .threads = Tiling::kThreads,
           .shared_bytes = Tiling::kSharedBytes},
          task);
}

template <typename Tiling>
void enqueue_tiled(Queue& queue, const Attention& task) {
  if (task.sources[0].keys.bits < 16) return enqueue_with<Tiling, CodeLoader>(queue, task);
  enqueue_with<Tiling, HalfLoader>(queue, task);
}

// Each token has a selection of its own, so that leaves a block the heads of only one.
bool has_one_band(const Attention& task) { return task.selects() && task.group <= 16; }

void enqueue_in_bands(Queue& queue, const Attention& task) {
  if (has_one_band(task) || task.value_dim > 512) {
    if (task.head_dim <= 256) return enqueue_tiled<Tiling<256, 1, 4, 32>>(queue, task);
    return enqueue_tiled<Tiling<kLargestHead, 1, 4, 32>>(queue, task);
  }
  if (task.head_dim <= 64) return enqueue_tiled<Tiling<64, 8, 1, 64>>(queue, task);
  if (task.head_dim <= 128) return enqueue_tiled<Tiling<128, 8, 1, 64>>(queue, task);
  if (task.head_dim <= 256) return enqueue_tiled<Tiling<256, 8, 1, 32>>(queue, task);
  if (task.head_dim <= 512) return enqueue_tiled<Tiling<512, 4, 2, 32>>(queue, task);
  enqueue_tiled<Tiling<kLargestHead, 4, 2, 32, 512>>(queue, task);
}

template <int kWidth>
void enqueue_biased(Queue& queue, const Attention& task) {
  using OneBand = Tiling<kWidth, 1, 4, 64>;
  static_assert(OneBand::kRows <= kMaxHeadsForOneToken);
  if (task.longest_span == 1) return enqueue_tiled<Biased<OneBand>>(queue, task);
  enqueue_tiled<Biased<Tiling<kWidth, 4, 1, 64>>>(queue, task);
}

}  // namespace

void enqueue(Queue& queue, const Attention& task) {
  if (task.relative_bias != nullptr || task.dynamic_bias.states) {
    if (task.head_dim <= 64) return enqueue_biased<64>(queue, task);
    return enqueue_biased<kLargestBiasedHead>(queue, task);
  }
  if (task.longest_span > 1) {
    if (has_one_band(task) && task.group <= kTeamHeads) return enqueue_in_teams(queue, task);
    if (!has_one_band(task) && enqueue_in_warpgroups(queue, task)) return;
    return enqueue_in_bands(queue, task);
  }
  // Warpgroups read keys once for all heads, but are slow to start.
  const int blocks = task.span_count.maximum * task.kv_heads * ceil_div(task.group, kTeamHeads);
  const bool is_crowded = !task.is_invariant && task.group > 2 * kTeamHeads &&
                          blocks > kAttentionBlocksPerSm * queue.device.sm_count;
  if (!is_crowded || !enqueue_in_warpgroups(queue, task)) enqueue_in_teams(queue, task);
}

}  // namespace hf2q::cuda
