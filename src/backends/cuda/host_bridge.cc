#include "backends/cuda/host_bridge.h"

#include <algorithm>

namespace hf2q::cuda {
namespace {

template <typename Element>
void enqueue_packing(Queue& queue, Element* to, Array<Element> from, int width, int rows) {
  const size_t row_bytes = width * sizeof(Element);
  check(cudaMemcpy2DAsync(to, row_bytes, from.data, from.stride * sizeof(Element), row_bytes, rows,
                          cudaMemcpyDeviceToHost, queue.stream),
        "start a copy");
}

}  // namespace

HostBridge::HostBridge(const Schedule& schedule, const Limits& limits,
                       const StepArrays::Counts& counts, HostExperts* experts)
    : experts_(experts) {
  uint64_t values = 0;
  uint64_t pairs = 0;
  for (const Stage& stage : schedule.stages) {
    for (const Task& task : stage.tasks) {
      const auto* sum = std::get_if<ExpertSum>(&task);
      if (sum == nullptr || sum->placement != Placement::kHost) continue;
      if (experts == nullptr)
        throw InputError("experts are placed on the host, but nothing can run them there");
      const Experts& op = sum->experts;
      const int rows = limits.max_rows(op.out.domain);
      experts->prepare(op, rows);
      calls_[&op] = {this, &op, op.out.domain == Domain::kTokens ? &counts.rows : &counts.outputs};
      values = std::max(values, static_cast<uint64_t>(rows) * std::max(op.x.width, op.out.width));
      pairs = std::max(pairs, static_cast<uint64_t>(rows) * op.ids.width);
    }
  }
  if (calls_.empty()) return;

  const auto carve = [&](Carver carver) {
    x_ = carver.take<float>(values);
    ids_ = carver.take<int32_t>(pairs);
    weights_ = carver.take<float>(pairs);
    out_ = carver.take<float>(values);
    return carver.used();
  };
  memory_ = allocate_pinned(carve(Carver()));
  carve(Carver(memory_.get()));
}

Floats HostBridge::enqueue(Queue& queue, const Experts& op, Floats x, const Choices& choices,
                           int max_rows) {
  enqueue_packing(queue, x_, x, op.x.width, max_rows);
  enqueue_packing(queue, ids_, choices.ids, choices.top_k, max_rows);
  enqueue_packing(queue, weights_, choices.weights, choices.top_k, max_rows);
  check(cudaLaunchHostFunc(queue.stream, run, &calls_.at(&op)), "call the host");
  queue.ends_with_kernel = false;
  return {out_, op.out.width};
}

void HostBridge::run(void* call) {
  const auto& [bridge, op, rows] = *static_cast<const Call*>(call);
  if (*rows == 0) return;
  bridge->experts_->run(*op, {*rows, bridge->x_, bridge->ids_, bridge->weights_, bridge->out_});
}

}  // namespace hf2q::cuda
