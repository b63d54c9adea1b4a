// Copies spans of global memory to shared memory in the background. Hopper has a copy engine for
// it. On earlier devices a warp copies the same bytes. Starts and sizes are multiples of 16 bytes.
#pragma once

#include "backends/cuda/kernels/common.cuh"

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

__device__ inline void publish_barriers() {
  asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
}

// True in one lane. Unlike a comparison, it tells the compiler so.
__device__ inline bool is_elected() {
  uint32_t elected;
  asm volatile("{ .reg .pred one; elect.sync _|one, 0xFFFFFFFF; selp.u32 %0, 1, 0, one; }"
               : "=r"(elected));
  return elected != 0;
}

// A warp starts some copies, then ends the phase of `filled` that they belong to.
__device__ inline void copy_span(uint32_t to, const std::byte* from, int bytes, Barrier filled) {
  if (!is_elected()) return;
  asm volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::
          "r"(to),
      "l"(from), "r"(bytes), "r"(filled.address)
      : "memory");
}

__device__ inline void end_copies(int bytes, Barrier filled) {
  if (!is_elected()) return;
  asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(filled.address), "r"(bytes)
               : "memory");
}

// Both, for a span that is read once, and should then leave L2 before anything else does.
__device__ inline void copy_once(uint32_t to, const std::byte* from, int bytes, Barrier filled) {
  if (!is_elected()) return;
  uint64_t policy;
  asm("createpolicy.fractional.L2::evict_first.b64 %0;" : "=l"(policy));
  asm volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.L2::cache_hint "
      "[%0], [%1], %2, [%3], %4;" ::"r"(to),
      "l"(from), "r"(bytes), "r"(filled.address), "l"(policy)
      : "memory");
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

__device__ inline void copy_once(uint32_t to, const std::byte* from, int bytes, Barrier filled) {
  copy_span(to, from, bytes, filled);
  end_copies(bytes, filled);
}

#endif

}  // namespace hf2q::cuda
