// Serves a program's tasks whose matrices are in host memory, in one of two ways.
//
// In a small step the host runs the task, in the order of the device's queue: a kernel copies the
// operands out, the driver calls the host, and a later kernel reads the result where it lies. The
// device meanwhile computes any experts that it has cached. In a large step the matrices are
// streamed to the device, which runs the task as usual. The thread that launches never waits.
#pragma once

#include <map>

#include "backends/gpu/offload/expert_cache.h"
#include "backends/gpu/offload/streamer.h"

namespace hf2q::gpu {

class Offload {
 public:
  // `host` may be null if the schedule has no such task. The references must outlive this.
  Offload(Driver& driver, const Schedule& schedule, const Limits& limits, const Part& part,
          HostKernels* host);

  static uint64_t device_bytes(const Driver& driver, const Schedule& schedule, const Limits& limits,
                               const Part& part);
  uint64_t cache_bytes() const { return cache_ ? cache_->bytes() : 0; }

  // Call once, when the weights have been uploaded.
  void fill_cache(const WeightStore& weights);

  // Call before each step is queued, and once it has ended.
  void begin_step();
  void end_step();

  // For a step of that many rows. It cannot be captured if it streams, or if the host may take
  // long.
  bool streams(const Task& task, int rows) const;
  bool can_capture(int rows) const;

  // Queues the copies. Until the next call, `streamed` says where each matrix then lies.
  void stream(CommandQueue& queue, const Task& task);
  const std::byte* streamed(const Matrix& matrix) const { return streamer_->address_of(matrix); }

  // Null if the task has no cache.
  const CachedExperts* cached(const Task& task) const;

  // Completes the handoff and queues it with the call. Returns where the results will lie.
  Floats start_on_host(CommandQueue& queue, const Task& task, Handoff handoff);

 private:
  struct Call {
    Offload* offload = nullptr;
    const Task* task = nullptr;
    int max_rows = 0;  // that the host takes
    int result_width = 0;
    bool is_streamed = false;  // in steps with more
  };

  void allocate_operands(Driver& driver);
  static void run(void* call);

  HostKernels* host_;
  std::map<const Task*, Call> calls_;
  std::unique_ptr<Streamer> streamer_;
  std::unique_ptr<ExpertCache> cache_;
  std::unique_ptr<Buffer> memory_;
  Operand<int32_t> rows_;
  Operand<float> x_;
  Operand<int32_t> ids_;
  Operand<float> weights_;
  Operand<float> out_;
};

}  // namespace hf2q::gpu
