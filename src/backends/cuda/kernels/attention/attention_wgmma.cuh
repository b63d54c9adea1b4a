// Attention's two matmuls on Hopper, where the four warps of a warpgroup start one together and go
// on while it runs. Each warp has 16 of the 64 rows, in the registers that `multiply_add` uses.
#pragma once

#include "backends/cuda/kernels/tensor_cores.cuh"

namespace hf2q::cuda {

// Rows of halves in shared memory, as `wgmma` reads them: a panel for each 64 channels, in which a
// row has eight pieces of 16 bytes, swizzled by the row's number. They start at a multiple of 1024.
template <int kRows>
struct Panels {
  static constexpr int kBytes = kRows * 128;  // of one

  __device__ static int piece_at(uint32_t row, uint32_t piece) {
    return piece / 8 * kBytes + row * 128 + (piece % 8 ^ row % 8) * 16;
  }

  // Its fields are the swizzle, the strides of eight rows and of a panel, and the address. The last
  // three count pieces, so adding `piece_at(...) / 16` moves it.
  __device__ static uint64_t descriptor(uint32_t address) {
    return uint64_t{1} << 62 | uint64_t{1024 / 16} << 32 | kBytes / 16 << 16 | address / 16;
  }
};

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

#define HF2Q_D4(i) "+f"(d[i]), "+f"(d[i + 1]), "+f"(d[i + 2]), "+f"(d[i + 3])
#define HF2Q_D16(i) HF2Q_D4(i), HF2Q_D4(i + 4), HF2Q_D4(i + 8), HF2Q_D4(i + 12)
#define HF2Q_FIRST16 "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15"
#define HF2Q_FIRST32 HF2Q_FIRST16 ",%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31"
#define HF2Q_FIRST40 HF2Q_FIRST32 ",%32,%33,%34,%35,%36,%37,%38,%39"
#define HF2Q_FIRST64                                                                          \
  HF2Q_FIRST40                                                                                \
  ",%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61," \
  "%62,%63"
#define HF2Q_WGMMA(n, d) "wgmma.mma_async.sync.aligned.m64n" #n "k16.f32.f16.f16 {" d "}, "

// d [64, kKeys] = 16 channels of the queries times those of the keys, plus d if kAdds.
template <int kKeys, bool kAdds>
__device__ void start_scores(float* d, uint64_t queries, uint64_t keys) {
  if constexpr (kKeys == 32) {
    asm volatile(HF2Q_WGMMA(32, HF2Q_FIRST16) "%16, %17, %18, 1, 1, 0, 0;"
                 : HF2Q_D16(0)
                 : "l"(queries), "l"(keys), "n"(int{kAdds}));
  } else if constexpr (kKeys == 80) {
    asm volatile(HF2Q_WGMMA(80, HF2Q_FIRST40) "%40, %41, %42, 1, 1, 0, 0;"
                 : HF2Q_D16(0), HF2Q_D16(16), HF2Q_D4(32), HF2Q_D4(36)
                 : "l"(queries), "l"(keys), "n"(int{kAdds}));
  } else {
    static_assert(kKeys == 128);
    asm volatile(HF2Q_WGMMA(128, HF2Q_FIRST64) "%64, %65, %66, 1, 1, 0, 0;"
                 : HF2Q_D16(0), HF2Q_D16(16), HF2Q_D16(32), HF2Q_D16(48)
                 : "l"(queries), "l"(keys), "n"(int{kAdds}));
  }
}

// d [64, kChannels] += the weights of 16 keys times their values.
template <int kChannels>
__device__ void start_sums(float* d, const uint32_t* weights, uint64_t values) {
  if constexpr (kChannels == 64) {
    asm volatile(HF2Q_WGMMA(64, HF2Q_FIRST32) "{%32,%33,%34,%35}, %36, 1, 1, 1, 1;"
                 : HF2Q_D16(0), HF2Q_D16(16)
                 : "r"(weights[0]), "r"(weights[1]), "r"(weights[2]), "r"(weights[3]), "l"(values));
  } else {
    static_assert(kChannels == 128);
    asm volatile(HF2Q_WGMMA(128, HF2Q_FIRST64) "{%64,%65,%66,%67}, %68, 1, 1, 1, 1;"
                 : HF2Q_D16(0), HF2Q_D16(16), HF2Q_D16(32), HF2Q_D16(48)
                 : "r"(weights[0]), "r"(weights[1]), "r"(weights[2]), "r"(weights[3]), "l"(values));
  }
}

#undef HF2Q_D4
#undef HF2Q_D16
#undef HF2Q_FIRST16
#undef HF2Q_FIRST32
#undef HF2Q_FIRST40
#undef HF2Q_FIRST64
#undef HF2Q_WGMMA

#endif

}  // namespace hf2q::cuda
