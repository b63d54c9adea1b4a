// Multiplies a unit of weights by the packed activations in shared memory: with warp-group matmuls
// on Hopper, and warp by warp elsewhere or for the fewest slots.
#pragma once

#include "backends/cuda/kernels/tensor_cores.cuh"
#include "backends/cuda/kernels/weights.h"

namespace hf2q::cuda {

// The slots of one `multiply_add`.
constexpr int kMmaSlots = 8;

// Adds a unit of weights times the first `used` slots at `unit`, and maybe a few more. Each four
// sums are those of one `multiply_add`.
template <int kSlots>
__device__ void multiply_as_a_warp(float* sums, uint32_t (&pairs)[16], uint32_t unit, int used) {
  constexpr int kGrain = std::clamp(kSlots / 2, kMmaSlots, 32);  // slots are left out in such runs
  const int slot = lane_index() % kMmaSlots;
#pragma unroll
  for (int first = 0; first < kSlots && (first == 0 || first < used); first += kGrain) {
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const uint32_t own =
          unit + slot * PackedActivations::kSlotBytes + ((4 * half + lane_index() / 8) ^ slot) * 16;
#pragma unroll
      for (int i = first / kMmaSlots; i < (first + kGrain) / kMmaSlots; ++i) {
        uint32_t b[4];
        load_matrices(b, own + i * kMmaSlots * PackedActivations::kSlotBytes);
        multiply_add(sums + 4 * i, pairs + 8 * half, b[0], b[1]);
        multiply_add(sums + 4 * i, pairs + 8 * half + 4, b[2], b[3]);
      }
    }
  }
  __syncwarp();
}

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

// The operands are a and b, then the sums.
#define HF2Q_PLACES16 "%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,%20"
#define HF2Q_PLACES32 \
  HF2Q_PLACES16 ",%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,%32,%33,%34,%35,%36"
#define HF2Q_PLACES48 \
  HF2Q_PLACES32 ",%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,%50,%51,%52"
#define HF2Q_PLACES64 \
  HF2Q_PLACES48 ",%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63,%64,%65,%66,%67,%68"
#define HF2Q_SUMS4(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define HF2Q_SUMS16(i) HF2Q_SUMS4(i), HF2Q_SUMS4(i + 4), HF2Q_SUMS4(i + 8), HF2Q_SUMS4(i + 12)
#define HF2Q_MATMUL(slots, places, ...)                                              \
  asm volatile("wgmma.mma_async.sync.aligned.m64n" #slots "k16.f32.f16.f16 {" places \
               "}, {%0,%1,%2,%3}, %4, 1,1,1,0;"                                      \
               : "+r"(a[0]), "+r"(a[1]), "+r"(a[2]), "+r"(a[3]), "+l"(b), __VA_ARGS__)

// sums [64, kSlots] += a [64, 16] times b [16, kSlots], by four warps together.
template <int kSlots>
__device__ void start_group_matmul(float* sums, uint32_t* a, uint64_t b) {
  if constexpr (kSlots == 32) {
    HF2Q_MATMUL(32, HF2Q_PLACES16, HF2Q_SUMS16(0));
  } else if constexpr (kSlots == 64) {
    HF2Q_MATMUL(64, HF2Q_PLACES32, HF2Q_SUMS16(0), HF2Q_SUMS16(16));
  } else if constexpr (kSlots == 96) {
    HF2Q_MATMUL(96, HF2Q_PLACES48, HF2Q_SUMS16(0), HF2Q_SUMS16(16), HF2Q_SUMS16(32));
  } else {
    static_assert(kSlots == 128);
    HF2Q_MATMUL(128, HF2Q_PLACES64, HF2Q_SUMS16(0), HF2Q_SUMS16(16), HF2Q_SUMS16(32),
                HF2Q_SUMS16(48));
  }
}

#undef HF2Q_PLACES16
#undef HF2Q_PLACES32
#undef HF2Q_PLACES48
#undef HF2Q_PLACES64
#undef HF2Q_SUMS4
#undef HF2Q_SUMS16
#undef HF2Q_MATMUL

// The same, by four warps together. Slots are left out in runs of 32, down to kLeastSlots.
template <int kSlots, int kLeastSlots, typename Work>
__device__ void multiply_as_a_group(float* sums, uint32_t (&pairs)[16], uint32_t unit, int used,
                                    Work meanwhile) {
  if constexpr (kSlots > kLeastSlots) {
    if (used <= kSlots - 32)
      return multiply_as_a_group<kSlots - 32, kLeastSlots>(sums, pairs, unit, used, meanwhile);
  }
  constexpr uint64_t kSwizzled128 = uint64_t{1} << 62;
  constexpr uint64_t kStrides = uint64_t{8 * PackedActivations::kSlotBytes / 16} << 32 | 1 << 16;
  const uint64_t descriptor = (kSwizzled128 | kStrides) + unit / 16;
  pin(pairs);
  pin_first<kSlots / 2>(sums);
  begin_matmul_group();
#pragma unroll
  for (int j = 0; j < 4; ++j) start_group_matmul<kSlots>(sums, pairs + 4 * j, descriptor + 2 * j);
  end_matmul_group();
  meanwhile();
  await_matmuls<0>();
  pin_first<kSlots / 2>(sums);
}

#endif

// Calls `meanwhile` once the tensor cores have the weights, or are about to.
template <int kSlots, int kLeastSlots, typename Work>
__device__ void multiply_unit(float* sums, uint32_t (&pairs)[16], uint32_t unit, int used,
                              Work meanwhile) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  if constexpr (kSlots > kMmaSlots)
    return multiply_as_a_group<kSlots, kLeastSlots>(sums, pairs, unit, used, meanwhile);
#endif
  meanwhile();
  multiply_as_a_warp<kSlots>(sums, pairs, unit, used);
}

template <int kSlots>
__device__ void multiply_unit(float* sums, uint32_t (&pairs)[16], uint32_t unit, int used) {
  multiply_unit<kSlots, kSlots>(sums, pairs, unit, used, [] {});
}

}  // namespace hf2q::cuda
