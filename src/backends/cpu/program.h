// A schedule, ready to run. The calling thread walks through the tasks and shares out the larger
// ones, so a step is already done when `launch` returns.
#pragma once

#include <vector>

#include "backends/cpu/tasks/tasks.h"

namespace hf2q::cpu {

class CpuProgram final : public Program {
 public:
  CpuProgram(const Kernels& kernels, ThreadPool& threads, const Graph& graph, const Limits& limits);

  // The memory that `map` reserves. Until then, the program cannot run.
  uint64_t size() const { return machine_.size(); }
  void map();

  void launch(const Step& step) override;
  void sample(std::span<const SampleRequest> requests) override;
  StepResult complete() override;
  Sample sample_kept(std::span<const float> logits, const SampleRequest& request) override {
    return sample_output(logits, machine_.schedule.suppressed_tokens, request);
  }
  std::vector<StageTime> profile(const Step& step) override;
  std::vector<Residence> residences() const override;
  StateMemory state_memory() override;

 private:
  void run_stage(const Stage& stage);

  Machine machine_;
  std::vector<std::vector<Action>> stages_;
  std::vector<Sample> samples_;
  size_t sample_count_ = 0;
};

}  // namespace hf2q::cpu
