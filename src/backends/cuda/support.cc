#include "backends/cuda/support.h"

#include "backends/cuda/kernels/limits.h"
#include "backends/gpu/encoder.h"
#include "backends/gpu/support.h"

namespace hf2q::cuda {
namespace {

// Each activation that a gate can have is compiled into every matmul kernel.
Support can_gate(const Gating& gating) {
  if (gating.activation != Activation::kGeluErf && gating.activation != Activation::kTanh)
    return {};
  return {"its activation is tanh or the exact GELU"};
}

Support has_aligned_pages(const PagedState& rows) {
  const Retention& retention = rows.spec.retention;
  if (info(rows.spec.type).block_size == 1 || retention.page_rows() >= kMinCodedPageRows) return {};
  return {fmt::format("a window of only {} tokens cannot be compressed", retention.window)};
}

Support of(const Projection& task) {
  for (const Matmul& matmul : task.matmuls) {
    if (Support gate = can_gate(matmul.gating); !gate) return gate;
  }
  return {};
}

Support of(const ExpertSum& task) { return can_gate(task.experts.gating); }
Support of(const CausalConv& op) { return can_gate({op.activation}); }
Support of(const GatedActivate& op) { return can_gate(op.gating); }

Support of(const Routing& task) {
  return first_obstacle(
      {at_most("the number of experts", task.route.logits.width, kMaxExperts),
       at_most("the number of experts for each token", task.route.top_k, kMaxChoices),
       at_most("the number of groups of experts", task.route.groups, kMaxExpertGroups)});
}

Support of(const RowPipeline& task) {
  if (fits_in_a_block(row_steps_shape(task), task.gate || task.addend))
    return can_gate(task.gating);
  return {fmt::format("a norm of {} channels is too wide", task.width())};
}

Support of(const Attend& op) {
  if (op.dynamic_bias && op.dynamic_bias.rank() % 4 != 0) {
    return {fmt::format("the rank of its bias is {}, not a multiple of 4", op.dynamic_bias.rank())};
  }
  if ((op.relative_bias || op.dynamic_bias) && op.head_dim > kLargestBiasedHead) {
    return at_most("the size of a head with a relative bias", op.head_dim, kLargestBiasedHead);
  }
  Support all =
      first_obstacle({at_most("the size of a head", op.head_dim, kLargestHead), reads_octets(op)});
  for (const AttentionSource& source : op.sources) {
    all = first_obstacle({all, has_aligned_pages(source.keys), has_aligned_pages(source.values)});
  }
  return all;
}

Support of(const SelectRows& op) {
  return first_obstacle(
      {reads_octets(op.keys, op.keys.spec.width),
       has_aligned_pages(op.keys),
       {op.keys.spec.type == DType::kQ4_0 ? "an indexer's keys need at least 8 bits" : ""},
       at_most("the size of an indexer's head", op.keys.spec.width, kLargestSelectionKey),
       at_most("the number of an indexer's heads", op.head_weights.width, kMaxSelectionHeads)});
}

Support of(const GatedDelta& op) {
  return at_most("the size of a DeltaNet key", op.key_dim(), kLargestDeltaKey);
}

Support of(const HyperSplit& op) {
  return at_most("the number of residual streams", op.count, kMaxStreams);
}

Support of(const HyperMerge& op) {
  return at_most("the number of residual streams", op.streams.width / op.x.width, kMaxStreams);
}

Support of(const auto& /*op*/) { return {}; }

}  // namespace

Support kernels_support(const Task& task) {
  return std::visit([](const auto& each) { return of(each); }, task);
}

bool fuses_delta_layer(const CausalConv& convolution, const GatedDelta& rule) {
  const PagedStateSpec& history = convolution.history.spec;
  return history.type == DType::kF32 && history.retention.window == 4 &&
         convolution.activation == Activation::kSilu && !convolution.dynamic_taps &&
         !rule.decays_by_channel() && rule.key_dim() % 4 == 0 && rule.value_dim() % 4 == 0 &&
         rule.value_dim() <= kLargestDeltaKey;
}

}  // namespace hf2q::cuda
