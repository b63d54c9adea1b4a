// Launches in which each row of the result can be worked out by itself.
#include <algorithm>
#include <numeric>

#include "backends/portable/launchers/views.h"

namespace hf2q::portable {
namespace {

void dispatch_pipeline(Recorder& recorder, const gpu::StepView& step, const gpu::RowSteps& steps) {
  const int tile = pipeline_tile(steps);
  const int norm = steps.norm.width;
  const bool is_cut = norm > 0 && tile % norm != 0 && norm % tile != 0 && norm != steps.width;
  const int norm_runs = norm > 0 ? ceil_div(tile, norm) + static_cast<int>(is_cut) : 1;
  recorder.dispatch(
      {"row_pipeline", {}, args::kWideThreads},
      {ceil_div(steps.width, tile), steps.rows.maximum, 1},
      args::RowPipelineArgs{.x = view(steps.x),
                            .target = view(gpu::Target{steps.out, steps.rows, steps.width}),
                            .tile = tile,
                            .pick_period = steps.pick.period,
                            .pick_offset = steps.pick.offset,
                            .pick_width = steps.pick.width,
                            .tail_period = steps.pick.tail_period,
                            .tail_width = steps.pick.tail_width,
                            .tail = view(steps.pick.tail),
                            .norm_width = norm,
                            .norm_end = steps.norm.end,
                            .norm_weights = steps.norm.weights,
                            .norm_threads = static_cast<int>(
                                std::bit_floor<unsigned>(args::kWideThreads / norm_runs)),
                            .epsilon = steps.norm.epsilon,
                            .norm_weight = steps.norm.weight,
                            .rope_width = steps.rope.width,
                            .first_channel = steps.rope.first_channel,
                            .pairs = steps.rope.pairs,
                            .is_adjacent = steps.rope.pairing == Pairing::kAdjacent,
                            .frequencies = steps.rope.frequencies,
                            .axes = steps.rope.axes,
                            .magnitude = steps.rope.magnitude,
                            .position_offset = steps.rope.position_offset,
                            .temperature_gain = steps.rope.temperature_gain,
                            .temperature_period = steps.rope.temperature_period,
                            .positions = {step.positions.data, step.positions.stride},
                            .hadamard_width = steps.hadamard_width,
                            .round_width = steps.round.width,
                            .round_period = steps.round.period,
                            .round_block = steps.round.block,
                            .is_e4m3 = steps.round.format == SmallFloat::kE4M3,
                            .gate = view(steps.gate),
                            .gating = view(steps.gating),
                            .addend = view(steps.addend),
                            .factor = steps.factor,
                            .pool = view(steps.pool),
                            .places = view(step.places)});
}

args::Series series_of(const gpu::Series& series) { return {view(series.x), view(series.history)}; }

struct ElementwiseLauncher {
  Recorder& recorder;
  args::Target target;

  template <typename Arguments>
  void dispatch(const char* name, Arguments arguments) const {
    arguments.target = target;
    dispatch_channels(recorder, name, arguments);
  }

  void operator()(const gpu::Copying& op) const {
    dispatch("gather",
             args::GatherArgs{.x = view(op.x), .source_rows = op.source_rows, .run = op.x_width});
  }
  void operator()(const gpu::Numbering& op) const {
    dispatch("token_number", args::NumberArgs{op.tokens});
  }
  void operator()(const gpu::Choosing& op) const {
    dispatch("gather", args::GatherArgs{.x = view(op.chosen),
                                        .run = target.width,
                                        .marks = bytes(op.marks),
                                        .other = view(op.other)});
  }
  void operator()(const gpu::Joining& op) const {
    dispatch("gather", args::GatherArgs{.x = view(op.x),
                                        .source_rows = op.last_rows,
                                        .row_offset = 1 - op.count,
                                        .run = op.x_width,
                                        .row_step = 1});
  }
  void operator()(const gpu::Averaging& op) const {
    dispatch("average", args::AverageArgs{view(op.x), view(op.step.places), view(op.step.chunks),
                                          op.step.output_rows});
  }
  void operator()(const gpu::LayerNormArgs& op) const {
    recorder.dispatch({"layer_norm", {}, args::kWideThreads}, {target.rows.maximum, 1, 1},
                      args::LayerNormArgs{view(op.x), op.weight, op.bias, op.epsilon, target});
  }
  void operator()(const gpu::Standardizing& op) const {
    dispatch("map", args::MapArgs{args::Mapping::kStandardize, view(op.x), op.mean, op.scale});
  }
  void operator()(const gpu::Clamping& op) const {
    dispatch("map", args::MapArgs{.mapping = args::Mapping::kClamp,
                                  .x = view(op.x),
                                  .lowest = op.lowest,
                                  .highest = op.highest});
  }
  void operator()(const gpu::Keeping& op) const {
    recorder.dispatch({"keep_largest", {}, args::kWideThreads}, {target.rows.maximum, 1, 1},
                      args::KeepLargestArgs{view(op.x), op.count, kExcludedLogit, target});
  }
  void operator()(const gpu::Placing& op) const {
    dispatch("place_channels", args::PlaceChannelsArgs{view(op.x), op.sources, kExcludedLogit});
  }
  void operator()(const gpu::BlockConvolution& op) const {
    dispatch("block_conv", args::BlockConvArgs{view(op.x), view(op.gains), op.filter, op.taps,
                                               op.group, view(op.places), view(op.chunks)});
  }
  void operator()(const gpu::Activating& op) const {
    dispatch("map", args::MapArgs{.mapping = args::Mapping::kActivate,
                                  .x = view(op.x),
                                  .activation = view(op.activation)});
  }
  void operator()(const gpu::Capping& op) const {
    dispatch("map",
             args::MapArgs{.mapping = args::Mapping::kCap, .x = view(op.x), .highest = op.cap});
  }
  void operator()(const gpu::Gate& op) const {
    dispatch("gate", args::GateArgs{view(op.gate), op.serves_whole_row ? 0 : 1, view(op.up),
                                    view(op.gating)});
  }
  void operator()(const gpu::Convolution& op) const {
    dispatch("convolve",
             args::ConvolveArgs{series_of(op.input), view(op.places), view(op.chunks), op.filter,
                                op.bias, view(op.activation), view(op.dynamic_taps), op.head_dim});
  }
  void operator()(const gpu::Compression& op) const {
    dispatch("compress",
             args::CompressArgs{series_of(op.values), series_of(op.scores), view(op.places),
                                view(op.chunks), op.position_bias, op.ratio, op.overlap_offset});
  }
  void operator()(const gpu::StreamReading& op) const {
    dispatch("gated_read", args::GatedReadArgs{view(op.streams), view(op.gates), op.count});
  }
  void operator()(const gpu::StreamWriting& op) const {
    dispatch("gated_write",
             args::GatedWriteArgs{view(op.x), op.width, view(op.gates), op.gain, view(op.streams)});
  }
  void operator()(const gpu::StreamScoring& op) const {
    recorder.dispatch({"stream_score", {}, args::kWideThreads},
                      {target.width, target.rows.maximum, 1},
                      args::StreamScoreArgs{view(op.keys), view(op.queries), op.width,
                                            StreamScore::kLeastScore, target});
  }
  void operator()(const gpu::Clipping& op) const {
    const int threads = target.width / op.width * args::kLanesPerClippedHead;
    recorder.dispatch(
        {"l2_clip", {}, args::kWideThreads},
        {ceil_div(threads, args::kWideThreads), target.rows.maximum, 1},
        args::L2ClipArgs{view(op.x), op.weight, op.width, op.limit, L2Clip::kEpsilon,
                         op.log_scale.gain, op.log_scale.floor, view(op.places), target});
  }
  void operator()(const gpu::Blending& op) const {
    dispatch("blend",
             args::BlendArgs{view(op.x), view(op.message), view(op.forget), view(op.gain)});
  }
  void operator()(const gpu::DepthAttention& op) const {
    static_assert(args::kMaxDepthSources == DepthAttend::kMaxSources);
    recorder.dispatch({"depth_attend", {}, args::kWideThreads},
                      {target.width / op.width, target.rows.maximum, 1},
                      args::DepthAttendArgs{view(op.blocks), view(op.current), op.sources, op.width,
                                            op.queries, op.epsilon, target});
  }
};

}  // namespace

int pipeline_tile(const gpu::RowSteps& steps) {
  int tied = steps.pool.bits < 16 ? 32 : 1;
  for (const int width : {steps.rope.width, steps.hadamard_width, steps.round.period}) {
    if (width > 0) tied = std::lcm(tied, width);
  }
  // Each run of the norm that meets the tile needs a thread.
  const int norm = steps.norm.width;
  const int most = std::min(args::kTileChannels,
                            norm > 0 ? norm * (args::kWideThreads - 1) : args::kTileChannels);
  // A few rows are spread over as many threads as they have channels.
  const int wanted =
      steps.rows.maximum <= gpu::kShortChunk ? std::max(tied, args::kWideThreads) : most;
  return std::min(std::min(wanted, most) / tied * tied, steps.width);
}

void record(Recorder& recorder, const gpu::RowPipelines& task) {
  recorder.side_by_side([&] {
    for (const gpu::RowSteps& steps : task.pipelines) dispatch_pipeline(recorder, task.step, steps);
  });
}

void record(Recorder& recorder, const gpu::NormChain& task) {
  for (const gpu::RowSteps& steps : task.norms) dispatch_pipeline(recorder, {}, steps);
}

void record(Recorder& recorder, const gpu::Elementwise& task) {
  std::visit(ElementwiseLauncher{recorder, view(task.target)}, task.op);
}

void record(Recorder& recorder, const gpu::StreamSplit& task) {
  const gpu::Streams& streams = task.streams;
  dispatch_channels(
      recorder, "hyper_split",
      args::HyperSplitArgs{view(streams.values), streams.count, view(task.logits), task.base,
                           task.scale, task.iterations, task.epsilon, view(task.mixing),
                           view(gpu::Target{task.out, streams.rows, streams.width})});
}

void record(Recorder& recorder, const gpu::StreamMerge& task) {
  const gpu::Streams& streams = task.streams;
  dispatch_channels(
      recorder, "hyper_merge",
      args::HyperMergeArgs{view(streams.values), streams.count, view(task.x), view(task.mixing),
                           view(gpu::Target{task.out, streams.rows, streams.width})});
}

void record(Recorder& recorder, const gpu::Sampling& task) {
  static_assert(offsetof(gpu::SampleTask, adjustments) == offsetof(args::SampleTask, adjustments));
  static_assert(offsetof(gpu::SampleTask, top_logprobs) ==
                offsetof(args::SampleTask, top_logprobs));
  recorder.dispatch({"sample_tokens", {}, args::kWideThreads}, {task.outputs, 1, 1},
                    args::SampleArgs{view(task.logits), task.vocabulary,
                                     same_layout<args::SampleTask>(task.tasks), task.suppressed,
                                     task.suppressed_count, same_layout<args::Sample>(task.samples),
                                     task.tokens});
}

void record(Recorder& recorder, const gpu::Forwarding& task) {
  recorder.dispatch({"forward_tokens", {}, args::kWideThreads},
                    {ceil_div(task.rows, args::kWideThreads), 1, 1},
                    args::ForwardArgs{task.tokens, task.rows, task.sampled});
}

}  // namespace hf2q::portable
