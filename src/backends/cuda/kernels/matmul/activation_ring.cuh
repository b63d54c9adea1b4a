// How a GEMM brings the packed activations into shared memory.
#pragma once

#include "backends/cuda/kernels/bulk_copy.cuh"
#include "backends/cuda/kernels/matmul/gemm_plan.h"

namespace hf2q::cuda {

// The slots of one job, in some units. Every second stride between those is `stride`.
struct ActivationSpan {
  const std::byte* start;
  int units;
  int bytes;  // that are needed of a unit
  int stride;
  int two_strides;
};

// The stages through which a block's warps read spans. Each span starts a new stage, and rounds
// count the times that the ring has been gone through.
template <int kSlots>
class ActivationRing {
 public:
  static constexpr int kStages = activation_stages(kSlots);
  static constexpr int kUnitBytes = kSlots * PackedActivations::kSlotBytes;
  static constexpr int kStageUnits = kActivationStageBytes / kUnitBytes;

  // It is a block barrier. One thread sets up all stages, since racecheck reports false hazards if
  // each has a thread.
  __device__ explicit ActivationRing(int readers)
      : start_(round_up<uint32_t>(uniform(shared_address(shared_memory<std::byte>())),
                                  kActivationAlignment)) {
    __shared__ uint64_t barriers[2 * kStages];
    barriers_ = uniform(shared_address(barriers));
#pragma unroll 1
    for (int stage = 0; stage < kStages && threadIdx.x == 0; ++stage) {
      filled(stage).expect(kArrivalsPerCopy);
      emptied(stage).expect(readers * kReleasingLanes);
    }
    publish_barriers();
    __syncthreads();
  }

  // Returns where the stage lies.
  __device__ uint32_t acquire(int stage, int round) const {
    filled(stage).await(round);
    return start_ + stage * kActivationStageBytes;
  }

  // By a whole warp.
  __device__ void release(int stage) const {
    if (kReleasingLanes < kWarp) __syncwarp();
    if (lane_index() < kReleasingLanes) emptied(stage).arrive();
  }

  // One warp takes the next units off a span, once all have released the stage's last round.
  __device__ void fill(int stage, int round, ActivationSpan& span) const {
    if (round > 0) emptied(stage).await(round - 1);
    const int units = kStageUnits == 1 ? 1 : min(kStageUnits, span.units);
#pragma unroll 1
    for (int unit = 0; unit < units; ++unit) {
      copy_span(start_ + stage * kActivationStageBytes + unit * kUnitBytes, span.start, span.bytes,
                filled(stage));
      span.start += span.stride;
      span.stride = span.two_strides - span.stride;
    }
    end_copies(units * span.bytes, filled(stage));
    span.units -= units;
  }

 private:
  // Where lanes load the activations for themselves, each releases them, as racecheck needs.
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  static constexpr int kReleasingLanes = kSlots == kManySlots ? 1 : kWarp;
#else
  static constexpr int kReleasingLanes = kWarp;
#endif

  __device__ Barrier filled(int stage) const { return {barriers_ + 16 * stage}; }
  __device__ Barrier emptied(int stage) const { return {barriers_ + 16 * stage + 8}; }

  uint32_t start_;
  uint32_t barriers_;
};

}  // namespace hf2q::cuda
