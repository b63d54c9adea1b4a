// Tasks through which a token meets the tokens before it.
#include <algorithm>

#include "backends/gpu/encoder.h"

namespace hf2q::gpu {

void Encoder::encode(const Attend& op) {
  Attention task = {.queries = floats(op.queries),
                    .head_dim = op.head_dim,
                    .value_dim = op.value_dim,
                    .value_stride = op.value_stride(),
                    .kv_heads = op.kv_heads(),
                    .group = op.heads() / op.kv_heads(),
                    .scale = op.scale,
                    .sinks = vector(op.sinks),
                    .out = floats(op.out),
                    .lookahead = op.bidirectional ? step().lookahead.address() : nullptr,
                    .max_lookahead = op.max_lookahead,
                    .relative_bias = vector(op.relative_bias),
                    .bias_reach = op.relative_bias.size() / op.heads() / 2,
                    .context = bound_.limits.context,
                    .partials = bound_.workspace.partials(),
                    .is_invariant = shape_.is_lone_chunk()};
  if (const DynamicBias& bias = op.dynamic_bias) {
    task.dynamic_bias = {floats(bias.states), vector(bias.profiles), bias.rank(), bias.extent(),
                         floats(bias.sinks)};
  }
  for (size_t i = 0; i < op.sources.size(); ++i) {
    const AttentionSource& source = op.sources[i];
    task.sources[i] = {pool(source.keys), pool(source.values), indices(source.selected),
                       source.selected.width};
  }
  const auto attend_for = [&](const Span* spans, Count span_count, int longest) {
    if (span_count.maximum == 0) return;
    task.spans = spans;
    task.span_count = span_count;
    task.longest_span = longest;
    queue_.dispatch(task);
  };
  attend_for(step().long_chunks.address(), count(&StepCounts::long_chunks, shape_.long_chunks),
             shape_.longest_chunk);
  attend_for(step().short_rows.address(), count(&StepCounts::short_rows, shape_.short_rows), 1);
}

void Encoder::encode(const SelectRows& op) {
  const int batch_rows = selection_batch_rows(op, bound_.limits);
  for (int first = 0; first < shape_.rows; first += batch_rows) {
    queue_.dispatch(Selection{
        .queries = floats(op.queries),
        .head_weights = floats(op.head_weights),
        .heads = op.head_weights.width,
        .keys = pool(op.keys),
        .top_k = op.top_k,
        .spread = op.lists_tokens ? op.keys.spec.retention.tokens_per_row : 1,
        .width = op.out.width,
        .out = indices(op.out),
        .places = step().places.address(),
        .rows = rows_of(op.out),
        .first_row = first,
        .batch_rows = std::min(batch_rows, shape_.rows - first),
        .scores = {bound_.workspace.selection_scores.address(), max_keys(op, bound_.limits)}});
  }
}

Convolution Encoder::launch_of(const CausalConv& op) const {
  return {{floats(op.x), pool(op.history)},
          step().places.address(),
          step().chunks.address(),
          vector(op.filter),
          vector(op.bias),
          op.activation,
          floats(op.dynamic_taps),
          op.head_dim()};
}

void Encoder::encode(const CausalConv& op) { dispatch(launch_of(op), target(op.out)); }

void Encoder::encode(const Compress& op) {
  dispatch(Compression{.values = {floats(op.values), pool(op.value_history)},
                       .scores = {floats(op.scores), pool(op.score_history)},
                       .places = step().places.address(),
                       .chunks = step().chunks.address(),
                       .position_bias = vector(op.position_bias),
                       .ratio = op.ratio,
                       .overlap_offset = op.overlaps() ? op.out.width : 0},
           target(op.out));
}

DeltaRule Encoder::launch_of(const GatedDelta& op) const {
  return {.queries = floats(op.queries),
          .keys = floats(op.keys),
          .values = floats(op.values),
          .decay = floats(op.decay),
          .strength = floats(op.strength),
          .decay_rate = vector(op.decay_rate),
          .decay_bias = vector(op.decay_bias),
          .skip = vector(op.skip),
          .key_heads = op.key_heads,
          .neighbours = op.grouped ? op.value_heads() / op.key_heads : 1,
          .value_heads = op.value_heads(),
          .key_dim = op.key_dim(),
          .value_dim = op.value_dim(),
          .slots = {bound_.workspace.slots[op.state.id].address(), op.state.size},
          .out = floats(op.out),
          .chunks = step().chunks.address(),
          .chunk_count = count(&StepCounts::chunks, shape_.chunks),
          .longest_chunk = shape_.longest_chunk,
          .save_slots = step().save_slots.address(),
          .long_chunks = step().long_chunks.address(),
          .long_chunk_count = count(&StepCounts::long_chunks, shape_.long_chunks)};
}

void Encoder::encode(const GatedDelta& op) { queue_.dispatch(launch_of(op)); }

void Encoder::encode(const DeltaLayer& layer) {
  const GatedDelta& op = *layer.rule;
  DeltaRule task = launch_of(op);
  task.convolution = launch_of(*layer.convolution);
  const Floats& unconvolved = task.convolution.input.x;
  task.queries = unconvolved.from_column(op.queries.offset);
  task.keys = unconvolved.from_column(op.keys.offset);
  task.values = unconvolved.from_column(op.values.offset);
  if (const RowPipeline* after = layer.gated_norm; after != nullptr && after->norm) {
    task.gate = floats(after->gate);
    task.gating = after->gating;
    task.norm_weight = vector(after->norm->weight);
    task.norm_epsilon = after->norm->epsilon;
    task.out = floats(after->out);
  }
  queue_.dispatch(task);
}

}  // namespace hf2q::gpu
