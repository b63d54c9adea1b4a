// Runs experts on the host, in the order of the device's stream: the operands are copied out, the
// driver calls the host when they have arrived, and the next kernel reads the result where it lies.
// The thread that submits never waits.
#pragma once

#include <map>

#include "backends/cuda/kernels/matmul/matmul.h"
#include "backends/cuda/resources.h"
#include "backends/cuda/step_buffer.h"
#include "graph/schedule.h"

namespace hf2q::cuda {

class HostBridge {
 public:
  // Throws an InputError if the schedule needs `experts` and there are none.
  HostBridge(const Schedule& schedule, const Limits& limits, const StepArrays::Counts& counts,
             HostExperts* experts);

  // `op` is one of the schedule's own. Returns the weighted sums.
  Floats enqueue(Queue& queue, const Experts& op, Floats x, const Choices& choices, int max_rows);

 private:
  struct Call {
    HostBridge* bridge = nullptr;
    const Experts* op = nullptr;
    const int32_t* rows = nullptr;  // of the step that is running
  };

  static void run(void* call);

  HostExperts* experts_;
  std::map<const Experts*, Call> calls_;
  PinnedMemory memory_;
  float* x_ = nullptr;
  int32_t* ids_ = nullptr;
  float* weights_ = nullptr;
  float* out_ = nullptr;
};

}  // namespace hf2q::cuda
