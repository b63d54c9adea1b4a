#include "backends/gpu/delta_layers.h"

#include <algorithm>
#include <array>

namespace hf2q::gpu {
namespace {

template <typename Kind>
const Task* find_task(const Stage& stage, const auto& is_wanted) {
  const auto found = std::ranges::find_if(stage.tasks, [&](const Task& task) {
    return std::holds_alternative<Kind>(task) && is_wanted(std::get<Kind>(task));
  });
  return found != stage.tasks.end() ? &*found : nullptr;
}

// Whether it does nothing, apart from any norm and gate.
bool has_no_other_steps(const RowPipeline& task) {
  return !task.pick && !task.tail && !task.rope && !task.hadamard && !task.round && !task.addend &&
         task.factor == 1;
}

// Whether the queries, keys and values are the whole array, with each channel in just one.
bool divides_among_inputs(const Value& array, const GatedDelta& rule) {
  std::array parts = {rule.queries, rule.keys, rule.values};
  std::ranges::sort(parts, {}, &Value::offset);
  int end = 0;
  for (const Value& part : parts) {
    if (part.id != array.id || part.offset != end) return false;
    end += part.width;
  }
  return end == array.width;
}

class LayerFinder {
 public:
  LayerFinder(const Schedule& schedule, const Driver& driver)
      : schedule_(schedule), driver_(driver), reads_(schedule.arrays.size()) {
    for (const Stage& stage : schedule.stages) {
      for (const Task& task : stage.tasks) {
        for (const Value& input : operands(task).inputs) ++reads_[input.id];
      }
    }
    for (const PassStages& pass : schedule.passes) {
      if (pass.logits) ++reads_[pass.logits.id];
    }
  }

  // The op must be alone in its stage, so that no other task's arrays can be in the way.
  void add_layer_at(size_t index, DeltaLayers& layers) const {
    const std::vector<Task>& tasks = schedule_.stages[index].tasks;
    const auto* rule = std::get_if<GatedDelta>(&tasks.front());
    if (rule == nullptr || tasks.size() > 1) return;
    const Stage& before = schedule_.stages[index - 1];
    const Task* convolving = find_task<CausalConv>(before, [&](const CausalConv& op) {
      return divides_among_inputs(op.out, *rule) && reads_[op.out.id] == 3 && is_aligned(op.x) &&
             driver_.fuses_delta_layer(op, *rule);
    });
    if (convolving == nullptr) return;
    const auto& convolution = std::get<CausalConv>(*convolving);
    const Task* storing = find_task<RowPipeline>(before, [&](const RowPipeline& task) {
      return task.rows.id == convolution.history.id && task.x == convolution.x && !task.norm &&
             !task.gate && has_no_other_steps(task);
    });
    if (storing == nullptr) return;
    const Task* norming = gated_norm_after(index, *rule);
    for (const Task* task : {convolving, storing, &tasks.front(), norming}) {
      if (task != nullptr) layers[task] = {&convolution, rule, std::get_if<RowPipeline>(norming)};
    }
  }

 private:
  bool is_aligned(const Value& value) const {
    const Location location = schedule_.locate(value);
    return location.offset % 16 == 0 && location.stride % 4 == 0;
  }

  const Task* gated_norm_after(size_t index, const GatedDelta& rule) const {
    if (index + 1 == schedule_.stages.size() || reads_[rule.out.id] != 1) return nullptr;
    return find_task<RowPipeline>(schedule_.stages[index + 1], [&](const RowPipeline& task) {
      return task.x == rule.out && task.out && task.norm && task.norm->width == rule.value_dim() &&
             task.norm->weight.size() == rule.value_dim() && task.gate && is_aligned(task.gate) &&
             has_no_other_steps(task);
    });
  }

  const Schedule& schedule_;
  const Driver& driver_;
  std::vector<int> reads_;  // of each array
};

}  // namespace

DeltaLayers find_delta_layers(const Schedule& schedule, const Driver& driver) {
  const LayerFinder finder(schedule, driver);
  DeltaLayers layers;
  for (size_t index = 1; index < schedule.stages.size(); ++index)
    finder.add_layer_at(index, layers);
  return layers;
}

}  // namespace hf2q::gpu
