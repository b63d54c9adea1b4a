// What all kernels share: launching, their order, small reductions and scalar functions.
//
// A kernel may start while the one before it still runs. Until it calls `await_inputs` it may read
// only weights, the step, and state that earlier steps wrote, and may write nothing. Every block
// must make that call before it ends, so that kernels also end in order.
#pragma once

#include <cuda_fp16.h>

#include <algorithm>
#include <cmath>

#include "backends/cuda/kernels/operands.h"
#include "base/arithmetic.h"
#include "graph/ops.h"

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

// The shuffle tells the compiler that all lanes agree.
__device__ inline int warp_index() { return __shfl_sync(kAllLanes, threadIdx.x / kWarp, 0); }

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

// The same for what will be read once, and should then leave L2 before anything else does.
__device__ inline void prefetch_once(const void* start, int bytes) {
#if __CUDA_ARCH__ >= 900
  uint64_t policy;
  asm("createpolicy.fractional.L2::evict_first.b64 %0;" : "=l"(policy));
  if (lane_index() == 0 && bytes > 0) {
    asm volatile("cp.async.bulk.prefetch.L2.global.L2::cache_hint [%0], %1, %2;" ::"l"(start),
                 "r"(bytes), "l"(policy));
  }
#else
  prefetch(start, bytes);
#endif
}

// Copies that run in the background, in groups.
__device__ inline void copy_async(float* to, const float* from) {
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(shared_address(to)), "l"(from)
               : "memory");
}

// Sixteen bytes.
__device__ inline void copy_async(uint32_t to, const void* from) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(from) : "memory");
}

__device__ inline void end_copy_group() { asm volatile("cp.async.commit_group;" ::: "memory"); }

template <int kGroupsLeft>
__device__ void await_copies() {
  asm volatile("cp.async.wait_group %0;" ::"n"(kGroupsLeft) : "memory");
}

__device__ inline bool is_quad_aligned(const float* at) {
  return reinterpret_cast<uintptr_t>(at) % sizeof(float4) == 0;
}

// Four values from `column` on, with zeros past `width`.
__device__ inline float4 load_quad(const float* row, int column, int width) {
  const float* at = row + column;
  const int left = width - column;
  if (left >= 4 && is_quad_aligned(at)) return *reinterpret_cast<const float4*>(at);
  return {left > 0 ? at[0] : 0, left > 1 ? at[1] : 0, left > 2 ? at[2] : 0, left > 3 ? at[3] : 0};
}

__device__ inline void store_quad(float* row, int column, int width, float4 quad) {
  float* at = row + column;
  const int left = width - column;
  if (left >= 4 && is_quad_aligned(at)) {
    *reinterpret_cast<float4*>(at) = quad;
    return;
  }
  if (left > 0) at[0] = quad.x;
  if (left > 1) at[1] = quad.y;
  if (left > 2) at[2] = quad.z;
  if (left > 3) at[3] = quad.w;
}

__device__ inline float4 operator+(float4 a, float4 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
__device__ inline float4 operator*(float4 a, float4 b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}
__device__ inline float4 operator*(float4 a, float b) { return a * float4{b, b, b, b}; }
__device__ inline float dot(float4 a, float4 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
__device__ inline float peak(float4 a) {
  return fmaxf(fmaxf(fabsf(a.x), fabsf(a.y)), fmaxf(fabsf(a.z), fabsf(a.w)));
}

__device__ inline uint32_t as_word(half2 pair) { return reinterpret_cast<uint32_t&>(pair); }
__device__ inline half2 as_pair(uint32_t word) { return reinterpret_cast<half2&>(word); }
__device__ inline uint32_t narrow_pair(float low, float high) {
  return as_word(__floats2half2_rn(low, high));
}
__device__ inline uint2 narrow_quad(float4 a) {
  return {narrow_pair(a.x, a.y), narrow_pair(a.z, a.w)};
}

// What narrowing loses, narrowed in its turn. The two together hold 22 bits.
__device__ inline uint32_t narrow_remainders(float low, float high) {
  const float2 kept = __half22float2(as_pair(narrow_pair(low, high)));
  return narrow_pair(low - kept.x, high - kept.y);
}
__device__ inline uint2 narrow_remainders(float4 a) {
  return {narrow_remainders(a.x, a.y), narrow_remainders(a.z, a.w)};
}

// The power of two that brings values up to `peak` near the top of f16's range, and its inverse.
struct HalfRange {
  float into;
  float back;

  __device__ explicit HalfRange(float peak) {
    const int exponent = max(__float_as_int(peak) >> 23, 14);
    into = __int_as_float((267 - exponent) << 23);
    back = __int_as_float((exponent - 13) << 23);
  }
};

// An integer that orders as the float does.
__device__ inline uint32_t ordered_bits(float value) {
  const uint32_t bits = __float_as_uint(value + 0.0F);  // the sum turns -0 into 0
  return bits >> 31 ? ~bits : bits | 0x80000000;
}

__device__ inline float from_ordered_bits(uint32_t bits) {
  return __uint_as_float(bits >> 31 ? bits & 0x7FFFFFFF : ~bits);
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

// Whether this block is the last of `count` to get here. If so, it sees what the others wrote, as
// long as it reads past L1.
__device__ inline bool arrives_last(int32_t* counter, int count) {
  __syncthreads();
  bool last = false;
  if (threadIdx.x == 0) {
    __threadfence();
    last = atomicInc(reinterpret_cast<uint32_t*>(counter), count - 1) == count - 1;
    __threadfence();
  }
  return __syncthreads_or(last) != 0;
}

// sum [16, 8] += a [16, 16] times b [16, 8]. With g = lane / 4 and t = lane % 4, a lane holds
//   a:   rows g, g + 8, g, g + 8 at columns 2t, 2t, 2t + 8, 2t + 8, each with the next column
//   b:   column g at rows 2t and 2t + 8, each with the next row
//   sum: row g, then row g + 8, at columns 2t and 2t + 1
__device__ inline void multiply_add(float* sum, const uint32_t* a, uint32_t b0, uint32_t b1) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

// Loads four 8 by 8 matrices of halves. Lane 8m + r gives the address of row r of matrix m.
template <bool kTransposed = false>
__device__ void load_matrices(uint32_t (&out)[4], uint32_t address) {
  if constexpr (kTransposed) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(out[0]), "=r"(out[1]), "=r"(out[2]), "=r"(out[3])
                 : "r"(address)
                 : "memory");
  } else {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(out[0]), "=r"(out[1]), "=r"(out[2]), "=r"(out[3])
                 : "r"(address)
                 : "memory");
  }
}

__device__ inline float sigmoid(float x) { return __fdividef(1, 1 + __expf(-x)); }

__device__ inline float softplus(float x) { return x > 20 ? x : log1pf(expf(x)); }

// The comparisons let a NaN through.
__device__ inline float apply_gating(const Gating& gating, float gate, float up) {
  constexpr float kTwiceSqrtTwoOverPi = 1.5957691216F;
  if (gate > gating.limit) gate = gating.limit;
  if (fabsf(up) > gating.limit) up = copysignf(gating.limit, up);
  const float opening = sigmoid(gating.activation == Activation::kGeluTanh
                                    ? kTwiceSqrtTwoOverPi * gate * (1 + 0.044715F * gate * gate)
                                    : gate);
  return (gating.activation == Activation::kSigmoid ? opening : gate * opening) * up;
}

}  // namespace hf2q::cuda
