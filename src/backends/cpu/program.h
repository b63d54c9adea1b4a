// A schedule, ready to run. The calling thread walks through the tasks and shares out the larger
// ones, so a step is already done when `submit` returns.
#pragma once

#include <vector>

#include "backends/cpu/tasks/tasks.h"

namespace hf2q::cpu {

class CpuProgram final : public Program {
 public:
  CpuProgram(const Kernels& kernels, ThreadPool& threads, const Graph& graph, const Limits& limits);

  // The memory that `map` reserves. Until then, the program cannot run.
  uint64_t size() const { return machine_.size(); }
  void map() { machine_.map(); }

  void submit(const Step& step) override;
  StepResult drain() override;
  std::vector<StageTime> profile(const Step& step) override;
  std::vector<Residence> residences() const override;
  StateMemory state_memory() override;

 private:
  void sample_tokens();

  Machine machine_;
  std::vector<std::vector<Action>> stages_;
  std::vector<Token> tokens_;
};

}  // namespace hf2q::cpu
