#include "backends/portable/support.h"

#include "backends/gpu/encoder.h"
#include "backends/gpu/support.h"
#include "backends/portable/launchers/recorder.h"
#include "base/strings.h"

namespace hf2q::portable {
namespace {

using gpu::at_most;
using gpu::first_obstacle;

Support of(const Routing& task) {
  return first_obstacle(
      {at_most("the number of experts", task.route.logits.width, args::kMaxExperts),
       at_most("the number of experts for each token", task.route.top_k, args::kMaxChoices)});
}

Support of(const RowPipeline& task) {
  if (pipeline_tile(gpu::row_steps_shape(task)) > 0) return {};
  return {fmt::format("its heads or blocks have more than {} channels", args::kTileChannels)};
}

Support of(const Attend& op) {
  return first_obstacle(
      {at_most("the size of a head", op.head_dim, args::kLargestHead),
       at_most("the size of a head of values", op.value_dim, args::kLargestValueHead),
       gpu::reads_octets(op)});
}

Support of(const SelectRows& op) {
  return first_obstacle(
      {gpu::reads_octets(op.keys, op.keys.spec.width),
       at_most("the size of an indexer's head", op.keys.spec.width, args::kLargestSelectionKey)});
}

Support of(const GatedDelta& op) {
  return at_most("the size of a DeltaNet key", op.key_dim(), args::kLargestDeltaKey);
}

Support of(const HyperSplit& op) {
  return at_most("the number of residual streams", op.count, args::kMaxStreams);
}

Support of(const auto& /*op*/) { return {}; }

}  // namespace

Support kernels_support(const Task& task, const Traits& traits) {
  for (const Matrix& matrix : operands(task).matrices) {
    const uint64_t bytes = matrix.row_bytes() * matrix.rows * matrix.count();
    if (bytes <= traits.max_buffer_bytes) continue;
    return {fmt::format("it takes {}, and a buffer holds at most {}", format_bytes(bytes),
                        format_bytes(traits.max_buffer_bytes))};
  }
  return std::visit([](const auto& each) { return of(each); }, task);
}

}  // namespace hf2q::portable
