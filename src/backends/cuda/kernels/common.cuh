// What all kernels share: launching, their order, background copies and small reductions.
//
// A kernel may start while the one before it still runs. Until it calls `await_inputs` it may read
// only weights, the step, and state that earlier steps wrote, and may write nothing. (A GEMM may
// also read sorted pairs; see narrowing.cu.) At least one block must make that call before it ends,
// so that kernels also end in order.
#pragma once

#include <algorithm>

#include "backends/cuda/kernels/limits.h"
#include "backends/cuda/kernels/numbers.cuh"
#include "base/arithmetic.h"

namespace hf2q::cuda {

constexpr int kWarp = 32;
constexpr uint32_t kAllLanes = 0xFFFFFFFF;

template <typename Arguments>
void launch(Queue& queue, void (*kernel)(Arguments), dim3 grid, int threads, size_t shared_bytes,
            const Arguments& arguments) {
  launch_kernel(queue, reinterpret_cast<const void*>(kernel), grid, threads, shared_bytes,
                &arguments);
}

__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

__device__ inline void await_inputs() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

__device__ inline int lane_index() { return threadIdx.x % kWarp; }

// Tells the compiler that all lanes agree on a value, and makes it keep the value and not work it
// out again. The whole warp must call it.
template <typename Word>
__device__ Word uniform(Word value) {
  return static_cast<Word>(__shfl_sync(kAllLanes, static_cast<int>(value), 0));
}

__device__ inline int warp_index() { return uniform(static_cast<int>(threadIdx.x / kWarp)); }

template <typename Element>
__device__ Element* shared_memory() {
  extern __shared__ __align__(128) std::byte dynamic_shared[];
  return reinterpret_cast<Element*>(dynamic_shared);
}

__device__ inline uint32_t shared_address(const void* pointer) {
  return static_cast<uint32_t>(__cvta_generic_to_shared(pointer));
}

// A warp starts bringing a span into L2. Its start and size are multiples of 16 bytes.
__device__ inline void prefetch(const void* start, int bytes) {
#if __CUDA_ARCH__ >= 900
  if (lane_index() == 0 && bytes > 0) {
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(start), "r"(bytes));
  }
#else
  for (int at = lane_index() * 64; at < bytes; at += kWarp * 64) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(static_cast<const char*>(start) + at));
  }
#endif
}

// Copies that run in the background, in groups.
__device__ inline void copy_async(float* to, const float* from) {
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(shared_address(to)), "l"(from)
               : "memory");
}

template <int kBytes = 16>
__device__ void copy_async(uint32_t to, const void* from) {
  if constexpr (kBytes == 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(from) : "memory");
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(to), "l"(from), "n"(kBytes)
                 : "memory");
  }
}

__device__ inline void end_copy_group() { asm volatile("cp.async.commit_group;" ::: "memory"); }

template <int kGroupsLeft>
__device__ void await_copies() {
  asm volatile("cp.async.wait_group %0;" ::"n"(kGroupsLeft) : "memory");
}

// Adds to a counter that blocks share, and returns its new value. A block that sees the sum also
// sees what the others wrote before they added to it.
__device__ inline int add_in_order(int32_t* counter, int amount) {
  int before = 0;
  asm volatile("atom.acq_rel.gpu.global.add.s32 %0, [%1], %2;"
               : "=r"(before)
               : "l"(counter), "r"(amount)
               : "memory");
  return before + amount;
}

struct Sum {
  template <typename Number>
  __device__ Number operator()(Number a, Number b) const {
    return a + b;
  }
};

struct Max {
  template <typename Number>
  __device__ Number operator()(Number a, Number b) const {
    return max(a, b);
  }
};

// Over each run of kLanes lanes, all of which get the result.
template <int kLanes = kWarp, typename Number, typename Combine>
__device__ Number warp_reduce(Number value, Combine combine) {
#pragma unroll
  for (int gap = kLanes / 2; gap > 0; gap /= 2) {
    value = combine(value, __shfl_xor_sync(kAllLanes, value, gap));
  }
  return value;
}

// Zero must be neutral for `combine`. All threads get the result.
template <typename Number, typename Combine>
__device__ Number block_reduce(Number value, Combine combine) {
  __shared__ Number by_warp[kWarp];
  value = warp_reduce(value, combine);
  __syncthreads();
  if (lane_index() == 0) by_warp[threadIdx.x / kWarp] = value;
  __syncthreads();
  return warp_reduce(lane_index() < blockDim.x / kWarp ? by_warp[lane_index()] : 0, combine);
}

// The sum over this lane and those below it.
__device__ inline int warp_running_sum(int value) {
#pragma unroll
  for (int gap = 1; gap < kWarp; gap *= 2) {
    const int below = __shfl_up_sync(kAllLanes, value, gap);
    if (lane_index() >= gap) value += below;
  }
  return value;
}

// The sum over the threads before this one.
__device__ inline int block_sum_before(int value) {
  __shared__ int by_warp[kWarp];
  const int through = warp_running_sum(value);
  __syncthreads();
  if (lane_index() == kWarp - 1) by_warp[threadIdx.x / kWarp] = through;
  __syncthreads();
  const int earlier = lane_index() < threadIdx.x / kWarp ? by_warp[lane_index()] : 0;
  return __reduce_add_sync(kAllLanes, earlier) + through - value;
}

}  // namespace hf2q::cuda
