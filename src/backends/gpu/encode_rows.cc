// Tasks that work on each row by itself.
#include <algorithm>

#include "backends/gpu/encoder.h"
#include "backends/gpu/norm_chains.h"

namespace hf2q::gpu {

RowSteps row_steps_shape(const RowPipeline& task) {
  RowSteps steps = {.width = task.width(),
                    .hadamard_width = task.hadamard ? task.hadamard->width : 0,
                    .gating = task.gating,
                    .factor = task.factor,
                    .pool = pool_shape(task.rows)};
  if (const auto& pick = task.pick) steps.pick = {pick->period, pick->offset, pick->width};
  if (const auto& tail = task.tail) {
    const int width = task.x.width / tail->runs;
    steps.pick = {width, 0, width, tail->period, tail->width};
  }
  if (const auto& norm = task.norm) {
    steps.norm = {norm->width, norm->epsilon, norm->x.width,
                  std::max(norm->weight.size(), norm->width)};
  }
  if (const auto& rope = task.rope) {
    steps.rope = {.width = rope->head_dim,
                  .first_channel = rope->first_channel,
                  .pairs = rope->frequencies.size(),
                  .pairing = rope->pairing,
                  .magnitude = rope->magnitude,
                  .position_offset = rope->position_offset,
                  .temperature_gain = rope->temperature.gain,
                  .temperature_period = rope->temperature.period};
  }
  if (const auto& round = task.round)
    steps.round = {round->width, round->period, round->block, round->format};
  return steps;
}

RowSteps Encoder::launch_of(const RowPipeline& task) const {
  RowSteps steps = row_steps_shape(task);
  steps.x = floats(task.x);
  steps.rows = rows_of(task.x);
  steps.gate = floats(task.gate);
  steps.addend = floats(task.addend);
  steps.out = floats(task.out);
  steps.pool = pool(task.rows);
  if (task.tail) steps.pick.tail = floats(task.tail->x);
  if (task.norm) steps.norm.weight = vector(task.norm->weight);
  if (task.rope) {
    steps.rope.frequencies = vector(task.rope->frequencies);
    steps.rope.axes = vector(task.rope->axes);
  }
  return steps;
}

void Encoder::encode(const RowPipeline& task) {
  if (pipelines_.is_full()) flush_pipelines();
  pipelines_.add(launch_of(task));
}

void Encoder::flush_pipelines() {
  if (pipelines_.count > 0) queue_.dispatch(RowPipelines{bound_.step.view(), pipelines_.take()});
}

// Beside other pipelines, a norm had better share their launch.
bool Encoder::has_only_whole_row_norms(const Stage& stage) const {
  return std::ranges::all_of(stage.tasks, [&](const Task& task) {
    const auto* pipeline = std::get_if<RowPipeline>(&task);
    return pipeline == nullptr || !is_needed(task) || is_whole_row_norm(launch_of(*pipeline));
  });
}

void Encoder::chain_norm(const RowPipeline& task) {
  const RowSteps norm = launch_of(task);
  if (norms_.is_full() || !can_follow(norms_.all(), norm)) flush_norms();
  norms_.add(norm);
}

void Encoder::flush_norms() {
  if (norms_.count > 0) queue_.dispatch(NormChain{norms_.take()});
}

void Encoder::encode(const TokenNumber& op) {
  dispatch(Numbering{step().tokens.address()}, target(op.out));
}

void Encoder::encode(const Supplied& op) {
  const Floats supplied = {(bound_.workspace.supplied + op.first_channel).address(),
                           bound_.schedule.supplied_width};
  dispatch(Choosing{step().is_supplied.address(), supplied, floats(op.fallback)}, target(op.out));
}

void Encoder::encode(const Emit& op) {
  const Floats out = {(bound_.workspace.features + op.first_channel).address(),
                      bound_.schedule.features.width};
  dispatch(Copying{floats(op.x), op.x.width}, {out, rows_of(op.x), op.x.width});
}

void Encoder::encode(const GatherOutputs& op) {
  dispatch(Copying{floats(op.x), op.x.width, step().output_rows.address()}, target(op.out));
}

void Encoder::encode(const AverageRows& op) {
  dispatch(Averaging{floats(op.x), bound_.step.view()}, target(op.out));
}

void Encoder::encode(const JoinRows& op) {
  dispatch(Joining{floats(op.x), op.x.width, op.count, step().output_rows.address()},
           target(op.out));
}

void Encoder::encode(const LayerNorm& op) {
  dispatch(LayerNormArgs{floats(op.x), vector(op.weight), vector(op.bias), op.epsilon},
           target(op.out));
}

void Encoder::encode(const L2Clip& op) {
  dispatch(Clipping{floats(op.x), vector(op.weight), op.width, op.limit, op.log_scale,
                    step().places.address()},
           target(op.out));
}

void Encoder::encode(const Standardize& op) {
  dispatch(Standardizing{floats(op.x), vector(op.mean), vector(op.scale)}, target(op.out));
}

void Encoder::encode(const Repeat& op) {
  dispatch(Copying{floats(op.x), op.x.width}, target(op.out));
}

void Encoder::encode(const SoftCap& op) { dispatch(Capping{floats(op.x), op.cap}, target(op.out)); }

void Encoder::encode(const Clamp& op) {
  dispatch(Clamping{floats(op.x), op.lowest, op.highest}, target(op.out));
}

void Encoder::encode(const KeepLargest& op) {
  dispatch(Keeping{floats(op.x), op.count}, target(op.out));
}

void Encoder::encode(const PlaceChannels& op) {
  dispatch(Placing{floats(op.x), vector(op.sources)}, target(op.out));
}

void Encoder::encode(const BlockConv& op) {
  dispatch(BlockConvolution{floats(op.x), floats(op.gains), vector(op.filter), op.taps(),
                            op.group(), step().places.address(), step().chunks.address()},
           target(op.out));
}

void Encoder::encode(const Activate& op) {
  dispatch(Activating{floats(op.x), op.activation}, target(op.out));
}

void Encoder::encode(const GatedActivate& op) {
  dispatch(Gate{floats(op.gate), op.gate.width == 1, floats(op.up), op.gating}, target(op.out));
}

void Encoder::encode(const Blend& op) {
  dispatch(Blending{floats(op.x), floats(op.message), floats(op.forget), floats(op.gain)},
           target(op.out));
}

void Encoder::encode(const HyperSplit& op) {
  queue_.dispatch(
      StreamSplit{.streams = {floats(op.streams), op.count, op.out.width, rows_of(op.out)},
                  .logits = floats(op.logits),
                  .base = vector(op.base),
                  .scale = vector(op.scale),
                  .iterations = op.iterations,
                  .epsilon = op.epsilon,
                  .out = floats(op.out),
                  .mixing = floats(op.mixing)});
}

void Encoder::encode(const HyperMerge& op) {
  const Streams streams = {floats(op.streams), op.streams.width / op.x.width, op.x.width,
                           rows_of(op.out)};
  queue_.dispatch(StreamMerge{streams, floats(op.x), floats(op.mixing), floats(op.out)});
}

void Encoder::encode(const GatedRead& op) {
  dispatch(StreamReading{floats(op.streams), floats(op.gates), op.streams.width / op.out.width},
           target(op.out));
}

void Encoder::encode(const GatedWrite& op) {
  dispatch(StreamWriting{floats(op.x), op.x.width, floats(op.gates), op.gain, floats(op.streams)},
           target(op.out));
}

void Encoder::encode(const StreamScore& op) {
  dispatch(StreamScoring{floats(op.keys), floats(op.queries), op.stream_width()}, target(op.out));
}

void Encoder::encode(const DepthAttend& op) {
  dispatch(DepthAttention{floats(op.blocks), floats(op.current), op.sources(), op.width(),
                          vector(op.queries), op.epsilon},
           target(op.out));
}

}  // namespace hf2q::gpu
