// Launches through which a token meets the tokens before it.
#include <algorithm>

#include "backends/portable/launchers/views.h"

namespace hf2q::portable {
namespace {

// How many groups attention aims for when it splits the keys.
constexpr int kSplitGroups = 512;

// What a long chunk is taken to see, in counting its work.
constexpr int kUsualContext = 16384;

int heads_in_a_group(int group, int head_dim) {
  const int most = std::min(args::kMaxSplitHeads, args::kSplitQueryFloats / head_dim);
  return ceil_div(group, ceil_div(group, most));
}

int groups_for_a_token(int kv_heads, int group, int head_dim) {
  return kv_heads * ceil_div(group, heads_in_a_group(group, head_dim));
}

int splits_for(int groups) { return std::clamp(kSplitGroups / groups, 1, args::kMaxSplits); }

args::KeySource source_of(const gpu::KeySource& source) {
  return {view(source.keys), view(source.values), view(source.selected), source.max_selected};
}

int most_tiles(const gpu::Attention& task) {
  int tiles = 0;
  for (const gpu::KeySource& source : task.sources) {
    if (!source.keys) continue;
    const int rows = std::min(task.context / source.keys.tokens_per_row, source.keys.window);
    tiles += ceil_div(source.selected ? std::min(rows, source.max_selected) : rows, args::kKeyTile);
  }
  return tiles;
}

void dispatch_split(Recorder& recorder, const gpu::Attention& task, args::AttentionArgs arguments) {
  const int spans = task.span_count.maximum;
  const int groups = groups_for_a_token(task.kv_heads, task.group, task.head_dim);
  arguments.splits =
      std::min(splits_for(groups * (task.is_invariant ? 1 : spans)), most_tiles(task));
  recorder.dispatch({"split_attention",
                     {task.head_dim, task.value_dim, task.sources[0].keys.bits,
                      heads_in_a_group(task.group, task.head_dim)},
                     args::kThreads},
                    {arguments.splits, groups, spans}, arguments);
  if (arguments.splits == 1) return;
  recorder.dispatch({"join_attention", {task.head_dim, task.value_dim}, args::kThreads},
                    {task.kv_heads * task.group, spans, 1}, arguments);
}

void dispatch_tiled(Recorder& recorder, const gpu::Attention& task, args::AttentionArgs arguments) {
  const int bits = task.sources[0].keys.bits;
  const Variant variant =
      recorder.library().variant(attention_use(task.head_dim, task.value_dim, task.group, bits),
                                 tile_variants(recorder.traits()));
  const int queries = task.head_dim <= 256 ? 32 : 16;
  // Each token has a selection of its own, so it cannot share a group with another.
  arguments.rows_per_token = task.selects() ? round_up(task.group, queries) : task.group;
  const int blocks = ceil_div(task.longest_span * arguments.rows_per_token, queries);
  recorder.add_work(2.0 * task.longest_span * task.kv_heads * task.group * task.head_dim *
                    kUsualContext);
  recorder.dispatch({fmt::format("tiled_attention_m{}", variant.matrix_side),
                     {task.head_dim, task.value_dim, bits},
                     args::kThreads},
                    {task.kv_heads, std::min(blocks, args::kGridSide),
                     ceil_div(blocks, args::kGridSide) * task.span_count.maximum},
                    arguments);
}

}  // namespace

uint64_t attention_partials(int kv_heads, int group, int head_dim, int value_dim) {
  const int groups = groups_for_a_token(kv_heads, group, head_dim);
  const uint64_t shares = std::max(gpu::kShortChunk * splits_for(groups), kSplitGroups / groups);
  return shares * kv_heads * group * (value_dim + 2);
}

void record(Recorder& recorder, const gpu::Attention& task) {
  const gpu::TokenBias& bias = task.dynamic_bias;
  const args::Floats sinks = bias.sinks ? view(bias.sinks) : args::Floats{task.sinks, 0};
  const args::AttentionArgs arguments = {.queries = view(task.queries),
                                         .value_stride = task.value_stride,
                                         .kv_heads = task.kv_heads,
                                         .group = task.group,
                                         .scale = task.scale,
                                         .first = source_of(task.sources[0]),
                                         .second = source_of(task.sources[1]),
                                         .sinks = sinks,
                                         .out = view(task.out),
                                         .lookahead = task.lookahead,
                                         .max_lookahead = task.max_lookahead,
                                         .relative_bias = task.relative_bias,
                                         .bias_reach = task.bias_reach,
                                         .bias_states = view(bias.states),
                                         .bias_profiles = bias.profiles,
                                         .bias_rank = bias.rank,
                                         .bias_extent = bias.extent,
                                         .spans = view(task.spans),
                                         .span_count = view(task.span_count),
                                         .partials = task.partials.sums};
  task.longest_span == 1 ? dispatch_split(recorder, task, arguments)
                         : dispatch_tiled(recorder, task, arguments);
}

void record(Recorder& recorder, const gpu::Selection& task) {
  const gpu::KvPool& keys = task.keys;
  const Variant variant = recorder.library().variant(selection_use(keys.width, keys.bits),
                                                     tile_variants(recorder.traits()));
  const args::SelectionArgs arguments = {.queries = view(task.queries),
                                         .head_weights = view(task.head_weights),
                                         .heads = task.heads,
                                         .keys = view(keys),
                                         .top_k = task.top_k,
                                         .spread = task.spread,
                                         .width = task.width,
                                         .out = view(task.out),
                                         .places = view(task.places),
                                         .rows = view(task.rows),
                                         .first_row = task.first_row,
                                         .scores = view(task.scores)};
  recorder.dispatch(
      {fmt::format("selection_scores_m{}", variant.matrix_side),
       {keys.width, keys.width, keys.bits},
       args::kThreads},
      {ceil_div(task.scores.stride, args::kSelectionKeysPerGroup), task.batch_rows, 1}, arguments);
  recorder.dispatch({"select_rows", {}, args::kWideThreads}, {task.batch_rows, 1, 1}, arguments);
}

void record(Recorder& recorder, const gpu::DeltaRule& task) {
  const args::Rule rule = task.skip != nullptr         ? args::Rule::kScan
                          : task.decay_rate != nullptr ? args::Rule::kDelta
                                                       : args::Rule::kDeltaByChannel;
  recorder.dispatch({"delta", {task.key_dim, static_cast<int>(rule)}, args::kThreads},
                    {ceil_div(task.value_dim, args::kDeltaRowsPerGroup), task.value_heads,
                     task.chunk_count.maximum},
                    args::DeltaArgs{.queries = view(task.queries),
                                    .keys = view(task.keys),
                                    .values = view(task.values),
                                    .decay = view(task.decay),
                                    .strength = view(task.strength),
                                    .decay_rate = task.decay_rate,
                                    .decay_bias = task.decay_bias,
                                    .skip = task.skip,
                                    .key_heads = task.key_heads,
                                    .neighbours = task.neighbours,
                                    .value_dim = task.value_dim,
                                    .slots = view(task.slots),
                                    .out = view(task.out),
                                    .chunks = view(task.chunks),
                                    .chunk_count = view(task.chunk_count),
                                    .save_slots = task.save_slots});
}

}  // namespace hf2q::portable
