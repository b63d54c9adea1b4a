// Matmuls by one warp, and the fences around those by a warpgroup.
#pragma once

#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {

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

// Of a matrix of 8 by 8 halves, as `load_matrices` leaves it.
__device__ inline uint32_t transposed(uint32_t pair) {
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(pair));
  return pair;
}

// Keeps the compiler from moving other uses of a matmul's registers past this point.
template <int kCount>
__device__ void pin_first(float* registers) {
#pragma unroll
  for (int i = 0; i < kCount; ++i) asm volatile("" : "+f"(registers[i]));
}

template <int kCount>
__device__ void pin(float (&registers)[kCount]) {
  pin_first<kCount>(registers);
}

template <int kCount>
__device__ void pin(uint32_t (&registers)[kCount]) {
#pragma unroll
  for (int i = 0; i < kCount; ++i) asm volatile("" : "+r"(registers[i]));
}

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

__device__ inline void begin_matmul_group() {
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

__device__ inline void end_matmul_group() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

template <int kGroupsLeft>
__device__ void await_matmuls() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(kGroupsLeft) : "memory");
}

// Lets matmuls read what this thread wrote to shared memory, after the next barrier.
__device__ inline void publish_to_matmuls() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

#endif

}  // namespace hf2q::cuda
