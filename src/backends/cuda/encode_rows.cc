// Tasks that work on each row by itself.
#include "backends/cuda/encoder.h"
#include "backends/cuda/kernels/rowwise/hyper.h"
#include "backends/cuda/kernels/rowwise/layer_norm.h"

namespace hf2q::cuda {

void Encoder::encode(const RowPipeline& task) {
  RowSteps steps = {.x = floats(task.x),
                    .rows = rows_of(task.x),
                    .width = task.width(),
                    .hadamard_width = task.hadamard ? task.hadamard->width : 0,
                    .addend = floats(task.addend),
                    .factor = task.factor,
                    .out = floats(task.out),
                    .pool = pool(task.rows)};
  if (const auto& pick = task.pick) steps.pick = {pick->period, pick->offset, pick->width};
  if (const auto& norm = task.norm) steps.norm = {norm->width, norm->epsilon, vector(norm->weight)};
  if (const auto& rope = task.rope) {
    steps.rope = {.width = rope->head_dim,
                  .first_channel = rope->first_channel,
                  .pairs = rope->frequencies.size(),
                  .pairing = rope->pairing,
                  .frequencies = vector(rope->frequencies),
                  .axes = vector(rope->axes),
                  .magnitude = rope->magnitude,
                  .position_offset = rope->position_offset};
  }
  if (const auto& round = task.round)
    steps.round = {round->width, round->period, round->block, round->format};
  if (!fits_in_a_block(steps)) {
    throw InputError("a norm of {} channels is too wide for the CUDA kernels; try --device cpu",
                     steps.width);
  }
  if (pipelines_.is_full()) flush_pipelines();
  pipelines_.add(steps);
}

void Encoder::flush_pipelines() {
  if (pipelines_.count > 0) enqueue(queue_, bound_.step.view(), pipelines_.take());
}

void Encoder::encode(const Supplied& op) {
  const Floats supplied = bound_.workspace.supplied.from_column(op.first_channel);
  enqueue(queue_, Choosing{step().is_supplied, supplied, floats(op.fallback)}, target(op.out));
}

void Encoder::encode(const Emit& op) {
  const Floats out = bound_.workspace.features.from_column(op.first_channel);
  enqueue(queue_, Copying{floats(op.x), op.x.width}, {out, rows_of(op.x), op.x.width});
}

void Encoder::encode(const GatherOutputs& op) {
  enqueue(queue_, Copying{floats(op.x), op.x.width, step().output_rows}, target(op.out));
}

void Encoder::encode(const AverageRows& op) {
  enqueue(queue_, Averaging{floats(op.x), bound_.step.view()}, target(op.out));
}

void Encoder::encode(const JoinRows& op) {
  enqueue(queue_, Joining{floats(op.x), op.x.width, op.count, step().output_rows}, target(op.out));
}

void Encoder::encode(const LayerNorm& op) {
  enqueue(queue_, LayerNormArgs{floats(op.x), vector(op.weight), vector(op.bias), op.epsilon},
          target(op.out));
}

void Encoder::encode(const Standardize& op) {
  enqueue(queue_, Standardizing{floats(op.x), vector(op.mean), vector(op.scale)}, target(op.out));
}

void Encoder::encode(const Concatenate& op) {
  Floats out = floats(op.out);
  for (const Value& part : {op.left, op.right}) {
    enqueue(queue_, Copying{floats(part), part.width}, {out, rows_of(op.out), part.width});
    out = out.from_column(part.width);
  }
}

void Encoder::encode(const Repeat& op) {
  enqueue(queue_, Copying{floats(op.x), op.x.width}, target(op.out));
}

void Encoder::encode(const SoftCap& op) {
  enqueue(queue_, Capping{floats(op.x), op.cap}, target(op.out));
}

void Encoder::encode(const Clamp& op) {
  enqueue(queue_, Clamping{floats(op.x), op.lowest, op.highest}, target(op.out));
}

void Encoder::encode(const Activate& op) {
  enqueue(queue_, Activating{floats(op.x), op.activation}, target(op.out));
}

void Encoder::encode(const GatedActivate& op) {
  enqueue(queue_, Gate{floats(op.gate), op.gate.width == 1, floats(op.up), checked(op.gating)},
          target(op.out));
}

void Encoder::encode(const HyperSplit& op) {
  require_at_most("the number of residual streams", op.count, kMaxStreams);
  enqueue(queue_,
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
  require_at_most("the number of residual streams", streams.count, kMaxStreams);
  enqueue(queue_, StreamMerge{streams, floats(op.x), floats(op.mixing), floats(op.out)});
}

}  // namespace hf2q::cuda
