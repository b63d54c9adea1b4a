// How a GEMM brings the packed activations into shared memory. Hopper has a copy engine for it. On
// earlier devices a warp copies the same bytes.
#pragma once

#include "backends/cuda/kernels/common.cuh"
#include "backends/cuda/kernels/weights.h"

namespace hf2q::cuda {

// An mbarrier in shared memory.
struct Barrier {
  uint32_t address;

  __device__ void expect(int arrivals) const {
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(address), "r"(arrivals) : "memory");
  }

  __device__ void arrive() const {
    asm volatile("{ .reg .b64 state; mbarrier.arrive.shared.b64 state, [%0]; }" ::"r"(address)
                 : "memory");
  }

  // Waits for the end of a phase, numbered from 0. It must not be more than one behind.
  __device__ void await(int phase) const {
    asm volatile(
        "{ .reg .pred done; again:\n"
#if __CUDA_ARCH__ >= 900
        "mbarrier.try_wait.parity.shared.b64 done, [%0], %1;\n"
#else
        "mbarrier.test_wait.parity.shared.b64 done, [%0], %1;\n"
#endif
        "@!done bra again; }" ::"r"(address),
        "r"(phase & 1)
        : "memory");
  }
};

#if __CUDA_ARCH__ >= 900

constexpr int kArrivalsPerCopy = 1;

__device__ inline void publish_barriers() { asm volatile("fence.proxy.async;" ::: "memory"); }

// A warp starts some copies, then ends the phase of `filled` that they belong to.
__device__ inline void copy_span(uint32_t to, const std::byte* from, int bytes, Barrier filled) {
  if (lane_index() != 0) return;
  asm volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::
          "r"(to),
      "l"(from), "r"(bytes), "r"(filled.address)
      : "memory");
}

__device__ inline void end_copies(int bytes, Barrier filled) {
  if (lane_index() != 0) return;
  asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(filled.address), "r"(bytes)
               : "memory");
}

#else

constexpr int kArrivalsPerCopy = kWarp;

__device__ inline void publish_barriers() {}

__device__ inline void copy_span(uint32_t to, const std::byte* from, int bytes,
                                 Barrier /*filled*/) {
#pragma unroll 1
  for (int at = lane_index() * 16; at < bytes; at += kWarp * 16) copy_async(to + at, from + at);
}

__device__ inline void end_copies(int /*bytes*/, Barrier filled) {
  asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(filled.address) : "memory");
}

#endif

// The stages through which a block's warps read the packed activations, a few units to a stage.
// Warp 0 refills each once all have released it.
template <int kSlots>
struct Ring {
  static constexpr int kStageUnits = kSlots == kFewSlots ? kStepUnits : 1;
  static constexpr int kStages = kSlots == kFewSlots ? 3 : 4;
  static constexpr int kUnitBytes = kSlots * PackedActivations::kSlotBytes;
  static constexpr int kAlignment = 1024;
  static constexpr int kSharedBytes = kStages * kStageUnits * kUnitBytes + kAlignment;

  uint32_t start;
  uint32_t barriers;  // two for each stage
  bool is_filler = warp_index() == 0;
  const std::byte* next = nullptr;  // the first unit that has not been asked for
  int units_left = 0;               // from there on
  int strides[2] = {};              // from an even unit to the next, and from an odd one
  int bytes = 0;                    // that are needed of a unit
  int stage = 0;
  int round = 0;

  __device__ Barrier filled(int index) const { return {barriers + 8 * index}; }
  __device__ Barrier emptied(int index) const { return {barriers + 8 * (kStages + index)}; }
  __device__ uint32_t address(int index) const { return start + index * kStageUnits * kUnitBytes; }

  // It is a block barrier.
  __device__ void set_up() const {
    if (threadIdx.x < kStages) {
      filled(threadIdx.x).expect(kArrivalsPerCopy);
      emptied(threadIdx.x).expect(blockDim.x / kWarp);
      publish_barriers();
    }
    __syncthreads();
  }

  __device__ void fill(int index) {
    const int units = kStageUnits == 1 ? 1 : min(kStageUnits, units_left);
#pragma unroll 1
    for (int unit = 0; unit < units; ++unit) {
      copy_span(address(index) + unit * kUnitBytes, next, bytes, filled(index));
      next += (index * kStageUnits + unit) % 2 == 0 ? strides[0] : strides[1];
    }
    units_left -= units;
    end_copies(units * bytes, filled(index));
  }

  __device__ void fill_all() {
#pragma unroll 1
    for (int index = 0; is_filler && index < kStages && units_left > 0; ++index) fill(index);
  }

  // `unit` counts within a step. Where a step goes once round the ring, that settles the stage.
  __device__ int stage_of(int unit) const {
    return kStageUnits * kStages == kStepUnits ? unit % kStages : stage;
  }

  // Returns where the unit's slots lie.
  __device__ uint32_t acquire(int unit) const {
    if (unit % kStageUnits == 0) filled(stage_of(unit)).await(round);
    return address(stage_of(unit)) + unit % kStageUnits * kUnitBytes;
  }

  // The stage before this one is most likely free by now, so that is the one to refill.
  __device__ void release(int unit) {
    if ((unit + 1) % kStageUnits != 0) return;
    const int own = stage_of(unit);
    if (lane_index() == 0) emptied(own).arrive();
    if (is_filler && units_left > 0 && round + own > 0) {
      const int previous = own == 0 ? kStages - 1 : own - 1;
      emptied(previous).await(own == 0 ? round - 1 : round);
      fill(previous);
    }
    stage = own + 1 < kStages ? own + 1 : 0;
    round += stage == 0;
  }
};

}  // namespace hf2q::cuda
