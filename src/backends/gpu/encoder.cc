#include "backends/gpu/encoder.h"

#include <algorithm>
#include <bit>

#include "base/overloaded.h"

namespace hf2q::gpu {
namespace {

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

KvPool pool_shape(const PagedState& rows) {
  if (!rows) return {};
  const Retention& retention = rows.spec.retention;
  const DTypeInfo& type = info(rows.spec.type);
  return {.width = rows.spec.width,
          .page_shift = std::countr_zero(static_cast<unsigned>(retention.page_rows())),
          .tokens_per_row = retention.tokens_per_row,
          .window = retention.window,
          .bits = type.block_size == 1        ? 8 * type.block_bytes
                  : type.type == DType::kQ8_0 ? 8
                                              : 4};
}

bool Encoder::is_needed(const Task& task) const {
  if (domain_of(task) == Domain::kOutputs && shape_.outputs == 0) return false;
  const bool is_fused = shape_.long_chunks == 0 && bound_.delta_layers.contains(&task);
  return !is_fused || std::holds_alternative<GatedDelta>(task);
}

void Encoder::encode_task(const Task& task) {
  flush_norms();
  if (is_on_host(task)) {
    encode_offloaded(task);
  } else if (shape_.long_chunks == 0 && bound_.delta_layers.contains(&task)) {
    encode(bound_.delta_layers.at(&task));
  } else {
    std::visit([this](const auto& each) { this->encode(each); }, task);
  }
}

// GEMVs beside a router wait for the next stage, and share a launch with the first half of its
// experts. That half writes only to scratch, so it cannot disturb their inputs. Norms of whole rows
// wait for any other task, so that those of several stages share a launch.
void Encoder::encode(const Stage& stage) {
  enum class Turn { kExperts, kNorms, kOthers };
  const bool chains_norms = has_only_whole_row_norms(stage);
  const auto encode_tasks = [&](Turn turn) {
    for (const Task& task : stage.tasks) {
      const auto* norm = chains_norms ? std::get_if<RowPipeline>(&task) : nullptr;
      const Turn own = std::holds_alternative<ExpertSum>(task) ? Turn::kExperts
                       : norm != nullptr                       ? Turn::kNorms
                                                               : Turn::kOthers;
      if (own == turn && is_needed(task)) norm != nullptr ? chain_norm(*norm) : encode_task(task);
    }
  };
  try {
    queue_.begin_stage(stage);
    encode_tasks(Turn::kExperts);
    flush_matmuls();
    encode_tasks(Turn::kNorms);
    encode_tasks(Turn::kOthers);
    flush_pipelines();
    if (!has_router(stage)) flush_matmuls();
  } catch (const DeviceFailure& failure) {
    throw DeviceFailure("layer {}, op {}: {}", stage.layer, stage.name, failure.what());
  }
}

Floats Encoder::floats(const Value& value) const {
  if (!value) return {};
  return {bound_.workspace.locate(bound_.schedule, value).address(),
          bound_.schedule.locate(value).stride};
}

Indices Encoder::indices(const Value& value) const {
  const Floats array = floats(value);
  return {reinterpret_cast<int32_t*>(array.data), array.stride};
}

// One that is on the host must be of the task that was streamed last.
Weights Encoder::matrix(const Matrix& matrix, int groups) const {
  Weights weights = bound_.weights.matrix(matrix, groups);
  if (matrix.on_host) weights.data = bound_.offload.streamed(matrix);
  return weights;
}

KvPool Encoder::pool(const PagedState& rows) const {
  KvPool pool = pool_shape(rows);
  if (!rows) return pool;
  pool.data = bound_.workspace.rows[rows.id].address();
  pool.pages = step().pages.address();
  pool.origins = (step().origins + int64_t{rows.group} * bound_.limits.chunks).address();
  return pool;
}

Count Encoder::count(int32_t StepCounts::*field, int maximum) const {
  return {&(step().counts.address()->*field), maximum};
}

Count Encoder::rows_of(const Value& value) const {
  return value.domain == Domain::kTokens ? count(&StepCounts::rows, shape_.rows)
                                         : count(&StepCounts::outputs, shape_.outputs);
}

}  // namespace hf2q::gpu
