#include "backends/cpu/program.h"

#include <set>

#include "base/error.h"
#include "base/stopwatch.h"
#include "base/system.h"

namespace hf2q::cpu {

CpuProgram::CpuProgram(const Kernels& kernels, ThreadPool& threads, const Graph& graph,
                       const Limits& limits)
    : machine_(kernels, threads, graph, limits), samples_(limits.outputs) {
  const Schedule& schedule = machine_.schedule;
  HF2Q_CHECK(!schedule.logits || schedule.locate(schedule.logits).stride == schedule.logits.width);
  for (const Stage& stage : schedule.stages) {
    std::vector<Action>& actions = stages_.emplace_back();
    for (const Task& task : stage.tasks) {
      machine_.scratch.begin_task();
      actions.push_back(
          std::visit([&](const auto& each) { return prepare(each, machine_); }, task));
    }
  }
}

void CpuProgram::map() {
  machine_.map();
  uint64_t weight_bytes = 0;
  for (const Residence& residence : residences()) weight_bytes += residence.bytes;
  machine_.reads_ahead = weight_bytes > available_memory();
}

void CpuProgram::run_stage(const Stage& stage) {
  for (const Action& action : stages_[&stage - machine_.schedule.stages.data()]) action();
}

void CpuProgram::launch(const Step& step) {
  machine_.begin(step);
  for (const Stage& stage : machine_.schedule.stages_for(step.pass, step.output_count())) {
    run_stage(stage);
  }
}

void CpuProgram::sample(std::span<const SampleRequest> requests) {
  const Value& logits = machine_.schedule.passes[machine_.step().pass].logits;
  sample_count_ = requests.size();
  if (requests.empty()) return;
  HF2Q_CHECK(logits && std::ssize(requests) == machine_.rows(logits));
  machine_.for_rows(machine_.rows(logits), logits.width, [&](int row, int /*worker*/) {
    samples_[row] = sample_output(std::span(machine_.row(logits, row), logits.width),
                                  machine_.schedule.suppressed_tokens, requests[row]);
  });
}

StepResult CpuProgram::complete() {
  check_routing(machine_.statuses, machine_.schedule.status_layers);
  const Value& logits = machine_.schedule.passes[machine_.step().pass].logits;
  const Features& features = machine_.schedule.features;
  const size_t feature_rows =
      machine_.step().keep_features ? machine_.rows({.domain = features.domain}) : 0;
  return {std::span(samples_).first(sample_count_),
          std::span(machine_.array(logits).data, sample_count_ * logits.width),
          std::span(machine_.features().data, feature_rows * features.width)};
}

std::vector<StageTime> CpuProgram::profile(const Step& step) {
  machine_.begin(step);
  std::vector<StageTime> times;
  for (const Stage& stage : machine_.schedule.stages_for(step.pass, step.output_count())) {
    const Stopwatch stopwatch;
    run_stage(stage);
    times.push_back({stage.name, stopwatch.seconds()});
  }
  const std::vector<SampleRequest> greedy(machine_.schedule.logits ? step.output_count() : 0);
  const Stopwatch stopwatch;
  sample(greedy);
  times.push_back({"sample", stopwatch.seconds()});
  return times;
}

std::vector<Residence> CpuProgram::residences() const {
  std::set<const Tensor*> tensors;
  for (const Stage& stage : machine_.schedule.stages) {
    for (const Task& task : stage.tasks) {
      for (const Matrix& matrix : operands(task).matrices) tensors.insert(matrix.tensor.get());
    }
  }
  std::vector<Residence> residences;
  for (const Tensor* tensor : tensors) {
    residences.push_back({tensor, tensor->bytes().data(), tensor->byte_size()});
  }
  return residences;
}

StateMemory CpuProgram::state_memory() {
  StateMemory memory(fmt::format("cpu 1, {} lanes", machine_.kernels.lanes));
  machine_.describe_state(memory);
  return memory;
}

}  // namespace hf2q::cpu
