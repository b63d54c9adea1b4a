// Runs experts on the host, in the order of the device's queue: the operands are copied out, the
// driver calls the host when they have arrived, and the next kernel reads the result where it lies.
// The thread that launches never waits.
#pragma once

#include <map>

#include "backends/gpu/driver.h"
#include "backends/gpu/step_buffer.h"
#include "backends/gpu/workspace.h"

namespace hf2q::gpu {

class HostBridge {
 public:
  // `experts` may be null if the schedule places none on the host.
  HostBridge(Driver& driver, const Schedule& schedule, const Limits& limits, HostExperts* experts);

  // Call once a step has been uploaded.
  void begin(CommandQueue& queue, Operand<StepCounts> counts);

  // `op` is one of the schedule's own. Returns the weighted sums.
  Floats enqueue(CommandQueue& queue, const Experts& op, const Workspace& workspace, int max_rows);

 private:
  struct Call {
    HostBridge* bridge = nullptr;
    const Experts* op = nullptr;
  };

  static void run(void* call);

  const Schedule& schedule_;
  HostExperts* experts_;
  std::map<const Experts*, Call> calls_;
  std::unique_ptr<Buffer> memory_;
  Operand<StepCounts> counts_;  // of the step that is running
  Operand<float> x_;
  Operand<int32_t> ids_;
  Operand<float> weights_;
  Operand<float> out_;
};

}  // namespace hf2q::gpu
