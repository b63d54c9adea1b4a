#include "backends/cuda/encoder.h"

#include <algorithm>
#include <bit>

#include "backends/cuda/kernels/rowwise/sampling.h"
#include "base/overloaded.h"

namespace hf2q::cuda {
namespace {

// Keeps grids within their bounds, and offsets into scratch within 32 bits.
constexpr int kMaxRows = 16384;

bool has_router(const Stage& stage) {
  return std::any_of(stage.tasks.begin(), stage.tasks.end(),
                     [](const Task& task) { return std::holds_alternative<Routing>(task); });
}

Domain domain_of(const Task& task) {
  return std::visit(Overloaded{[](const Projection& each) { return each.x.domain; },
                               [](const RowPipeline& each) { return each.x.domain; },
                               [](const Emit& each) { return each.x.domain; },
                               [](const ExpertSum& each) { return each.experts.out.domain; },
                               [](const Routing& each) { return each.route.ids.domain; },
                               [](const auto& each) { return each.out.domain; }},
                    task);
}

}  // namespace

Encoder::Encoder(Queue& queue, const Bindings& bindings, const StepShape& shape)
    : queue_(queue), bound_(bindings), shape_(shape) {
  require_at_most("the number of tokens in a step", bindings.limits.rows, kMaxRows);
}

// GEMVs beside a router wait for the next stage, and share a launch with the first
// half of its experts. That half writes only to scratch, so it cannot disturb their inputs.
void Encoder::encode(const Stage& stage) {
  const auto encode_tasks = [&](bool experts) {
    for (const Task& task : stage.tasks) {
      if (std::holds_alternative<ExpertSum>(task) != experts) continue;
      if (domain_of(task) == Domain::kOutputs && shape_.outputs == 0) continue;
      std::visit([this](const auto& each) { this->encode(each); }, task);
    }
  };
  try {
    encode_tasks(true);
    flush_matmuls();
    encode_tasks(false);
    flush_pipelines();
    if (!has_router(stage)) flush_matmuls();
  } catch (const DeviceFailure& failure) {
    throw DeviceFailure("layer {}, op {}: {}", stage.layer, stage.name, failure.what());
  }
}

void Encoder::encode_samples() {
  flush_matmuls();
  const Value& logits = bound_.schedule.logits;
  if (!logits || shape_.outputs == 0) return;
  enqueue(queue_, SampleArgs{floats(logits), logits.width, rows_of(logits), step().sample_params,
                             step().sampled, bound_.workspace.suppressed_tokens,
                             bound_.workspace.hidden_logits});
}

Floats Encoder::floats(const Value& value) const {
  if (!value) return {};
  const Location location = bound_.schedule.locate(value);
  return {reinterpret_cast<float*>(bound_.workspace.arena + location.offset), location.stride};
}

Indices Encoder::indices(const Value& value) const {
  const Floats array = floats(value);
  return {reinterpret_cast<int32_t*>(array.data), array.stride};
}

KvPool Encoder::pool(const PagedState& rows) const {
  if (!rows) return {};
  const Retention& retention = rows.spec.retention;
  return {.data = bound_.workspace.rows[rows.id],
          .pages = step().pages,
          .origins = step().origins + int64_t{rows.group} * bound_.limits.chunks,
          .width = rows.spec.width,
          .page_shift = std::countr_zero(static_cast<unsigned>(retention.page_rows())),
          .tokens_per_row = retention.tokens_per_row,
          .window = retention.window,
          .bits = info(rows.spec.type).block_size == 1 ? 8 * info(rows.spec.type).block_bytes
                  : rows.spec.type == DType::kQ8_0     ? 8
                                                       : 4};
}

Count Encoder::rows_of(const Value& value) const {
  return value.domain == Domain::kTokens ? Count{&step().counts->rows, shape_.rows}
                                         : Count{&step().counts->outputs, shape_.outputs};
}

// Each activation that a gate can have is compiled into every matmul kernel.
Gating Encoder::checked(const Gating& gating) {
  if (gating.activation == Activation::kGeluErf || gating.activation == Activation::kTanh) {
    throw InputError("the CUDA kernels cannot gate by tanh or the exact GELU; try --device cpu");
  }
  return gating;
}

void Encoder::require_at_most(std::string_view what, int found, int maximum) {
  if (found <= maximum) return;
  throw InputError("{} is {}, but the CUDA kernels take at most {}; try --device cpu", what, found,
                   maximum);
}

}  // namespace hf2q::cuda
