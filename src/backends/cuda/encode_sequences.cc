// Tasks through which a token meets the tokens before it.
#include <algorithm>

#include "backends/cuda/encoder.h"
#include "backends/cuda/kernels/attention/attention.h"
#include "backends/cuda/kernels/attention/delta.h"

namespace hf2q::cuda {
namespace {

void require_readable(const PagedState& rows, int head_dim) {
  const DTypeInfo& type = info(rows.spec.type);
  if (type.type == DType::kF32 || head_dim % kHeadAlignment != 0) {
    throw InputError(
        "the CUDA kernels need heads of at most 16 bits whose size is a multiple of {}, not {} "
        "heads of {}; try --device cpu",
        kHeadAlignment, type.name, head_dim);
  }
  const Retention& retention = rows.spec.retention;
  if (type.block_size > 1 && retention.page_rows() < kMinCodedPageRows) {
    throw InputError("the CUDA kernels cannot compress a window of only {} tokens",
                     retention.window);
  }
}

}  // namespace

void Encoder::encode(const Attend& op) {
  require_at_most("the size of a head", op.head_dim, kLargestHead);
  Attention task = {.queries = floats(op.queries),
                    .head_dim = op.head_dim,
                    .kv_heads = op.kv_heads(),
                    .group = op.heads() / op.kv_heads(),
                    .scale = op.scale,
                    .sinks = vector(op.sinks),
                    .out = floats(op.out),
                    .lookahead = op.bidirectional ? step().lookahead : nullptr,
                    .context = bound_.limits.context,
                    .partials = bound_.workspace.partials,
                    .is_invariant = shape_.is_lone_chunk()};
  for (size_t i = 0; i < op.sources.size(); ++i) {
    const AttentionSource& source = op.sources[i];
    require_readable(source.keys, op.head_dim);
    require_readable(source.values, op.head_dim);
    HF2Q_CHECK(source.keys.spec.type == op.sources[0].keys.spec.type &&
               source.values.spec.type == source.keys.spec.type);
    task.sources[i] = {pool(source.keys), pool(source.values).data, indices(source.selected),
                       source.selected.width};
  }
  const auto attend_for = [&](const Span* spans, Count count, int longest) {
    if (count.maximum == 0) return;
    task.spans = spans;
    task.span_count = count;
    task.longest_span = longest;
    enqueue(queue_, task);
  };
  attend_for(step().long_chunks, {&step().counts->long_chunks, shape_.long_chunks},
             shape_.longest_chunk);
  attend_for(step().short_rows, {&step().counts->short_rows, shape_.short_rows}, 1);
}

void Encoder::encode(const SelectRows& op) {
  require_readable(op.keys, op.keys.spec.width);
  HF2Q_CHECK(op.keys.spec.type != DType::kQ4_0);
  require_at_most("the size of an indexer's head", op.keys.spec.width, kLargestSelectionKey);
  require_at_most("the number of an indexer's heads", op.head_weights.width, kMaxSelectionHeads);
  const int batch_rows = selection_batch_rows(op, bound_.limits);
  for (int first = 0; first < shape_.rows; first += batch_rows) {
    enqueue(queue_,
            Selection{.queries = floats(op.queries),
                      .head_weights = floats(op.head_weights),
                      .heads = op.head_weights.width,
                      .keys = pool(op.keys),
                      .top_k = op.top_k,
                      .out = indices(op.out),
                      .places = step().places,
                      .rows = rows_of(op.out),
                      .first_row = first,
                      .batch_rows = std::min(batch_rows, shape_.rows - first),
                      .scores = {bound_.workspace.selection_scores, max_keys(op, bound_.limits)}});
  }
}

void Encoder::encode(const CausalConv& op) {
  enqueue(queue_,
          Convolution{
              {floats(op.x), pool(op.history)}, step().places, step().chunks, vector(op.filter)},
          target(op.out));
}

void Encoder::encode(const Compress& op) {
  enqueue(queue_,
          Compression{.values = {floats(op.values), pool(op.value_history)},
                      .scores = {floats(op.scores), pool(op.score_history)},
                      .places = step().places,
                      .chunks = step().chunks,
                      .position_bias = vector(op.position_bias),
                      .ratio = op.ratio,
                      .overlap_offset = op.overlaps() ? op.out.width : 0},
          target(op.out));
}

void Encoder::encode(const GatedDelta& op) {
  require_at_most("the size of a DeltaNet key", op.key_dim(), kLargestDeltaKey);
  enqueue(queue_, DeltaRule{.queries = floats(op.queries),
                            .keys = floats(op.keys),
                            .values = floats(op.values),
                            .decay = floats(op.decay),
                            .strength = floats(op.strength),
                            .decay_rate = vector(op.decay_rate),
                            .decay_bias = vector(op.decay_bias),
                            .key_heads = op.key_heads,
                            .value_heads = op.value_heads(),
                            .key_dim = op.key_dim(),
                            .value_dim = op.value_dim(),
                            .slots = {bound_.workspace.slots[op.state.id], op.state.size},
                            .out = floats(op.out),
                            .chunks = step().chunks,
                            .chunk_count = {&step().counts->chunks, shape_.chunks},
                            .longest_chunk = shape_.longest_chunk,
                            .save_slots = step().save_slots});
}

}  // namespace hf2q::cuda
