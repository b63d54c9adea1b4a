#include "backends/gpu/host_bridge.h"

#include <algorithm>

namespace hf2q::gpu {

HostBridge::HostBridge(Driver& driver, const Schedule& schedule, const Limits& limits,
                       HostExperts* experts)
    : schedule_(schedule), experts_(experts) {
  uint64_t values = 0;
  uint64_t pairs = 0;
  for (const Stage& stage : schedule.stages) {
    for (const Task& task : stage.tasks) {
      const auto* sum = std::get_if<ExpertSum>(&task);
      if (sum == nullptr || sum->placement != kHostCpu) continue;
      HF2Q_CHECK(experts != nullptr);
      const Experts& op = sum->experts;
      const int rows = limits.max_rows(op.out.domain);
      experts->prepare(op, rows);
      calls_[&op] = {this, &op};
      values = std::max(values, static_cast<uint64_t>(rows) * std::max(op.x.width, op.out.width));
      pairs = std::max(pairs, static_cast<uint64_t>(rows) * op.ids.width);
    }
  }
  if (calls_.empty()) return;

  const auto carve = [&](Carver carver) {
    counts_ = carver.take<StepCounts>(1);
    x_ = carver.take<float>(values);
    ids_ = carver.take<int32_t>(pairs);
    weights_ = carver.take<float>(pairs);
    out_ = carver.take<float>(values);
    return carver.used();
  };
  memory_ = driver.allocate(carve(Carver()), Heap::kHost);
  carve(Carver(memory_.get()));
}

void HostBridge::begin(CommandQueue& queue, Operand<StepCounts> counts) {
  if (!calls_.empty()) queue.copy(counts_.as(), counts.as(), {sizeof(StepCounts)});
}

Floats HostBridge::enqueue(CommandQueue& queue, const Experts& op, const Workspace& workspace,
                           int max_rows) {
  const auto pack = [&](Operand<> to, const Value& value) {
    const uint64_t row_bytes = sizeof(float) * value.width;
    queue.copy(to, workspace.locate(schedule_, value).as(),
               {row_bytes, max_rows, row_bytes, sizeof(float) * schedule_.locate(value).stride});
  };
  pack(x_.as(), op.x);
  pack(ids_.as(), op.ids);
  pack(weights_.as(), op.weights);
  queue.call_host(run, &calls_.at(&op));
  return {out_.address(), op.out.width};
}

void HostBridge::run(void* call) {
  const auto& [bridge, op] = *static_cast<const Call*>(call);
  const StepCounts& counts = *bridge->counts_.host();
  const int rows = op->out.domain == Domain::kTokens ? counts.rows : counts.outputs;
  if (rows == 0) return;
  bridge->experts_->run(*op, {rows, bridge->x_.host(), bridge->ids_.host(), bridge->weights_.host(),
                              bridge->out_.host()});
}

}  // namespace hf2q::gpu
