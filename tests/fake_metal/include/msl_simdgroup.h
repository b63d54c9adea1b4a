// MSL's functions in which threads meet, and the attributes by which they know their place.
#pragma once

#include "msl_threads.h"
#include "msl_vectors.h"

namespace metal {

struct mem_flags {
  enum { mem_none = 0, mem_device = 1, mem_threadgroup = 2 };
};

inline void threadgroup_barrier(int /*flags*/) { fake::pause_at(fake::Stop::kBarrier); }

inline void simdgroup_barrier(int /*flags*/) { fake::pause_at(fake::Stop::kSimdFunction); }

inline uint thread_index_in_simdgroup() { return fake::group.thread % fake::kLanes; }
inline uint threads_per_simdgroup() { return fake::kLanes; }
inline uint3 thread_position_in_threadgroup() { return uint3(fake::group.thread, 0, 0); }

inline uint3 threadgroup_position_in_grid() {
  const uint32_t* position = fake::group.position;
  return uint3(position[0], position[1], position[2]);
}

inline uint3 thread_position_in_grid() {
  return threadgroup_position_in_grid() * uint3(fake::group.dispatch->threads, 1, 1) +
         thread_position_in_threadgroup();
}

// A lane may write for its next shuffle while others still read for this one, so there are two
// rows.
inline uint simd_shuffle_xor(uint value, ushort mask) {
  static uint shown[2][fake::kLanes];
  const uint lane = thread_index_in_simdgroup();
  uint* row = shown[fake::group.fibers[fake::group.thread].shuffles++ % 2];
  row[lane] = value;
  fake::pause_at(fake::Stop::kSimdFunction);
  return row[(lane ^ mask) % fake::kLanes];
}

// An operand, or the product of two. For speed, the first lane to get there works it out for all,
// and leaves it in a ring where the others find it. Lanes that have gone separate ways stop the
// test.
struct SharedMatrix {
  float rows[8][8];
  uint64_t number;
  const void* source;
};

// It is static, so that the loader gives each kernel rings of its own.
template <typename Make>
static MSL_INLINE const SharedMatrix& shared_matrix(const void* source, Make make) {
  constexpr int kRing = 512;
  static SharedMatrix rings[fake::kMaxThreads / fake::kLanes][kRing];
  const uint64_t number = ++fake::group.fibers[fake::group.thread].matrices;
  SharedMatrix& matrix = rings[fake::group.thread / fake::kLanes][number % kRing];
  if (matrix.number < number) {
    make(matrix.rows);
    matrix.number = number;
    matrix.source = source;
  }
  if (matrix.number != number || matrix.source != source) __builtin_trap();
  return matrix;
}

struct simdgroup_half8x8 {
  const SharedMatrix* shared;
};

// MSL does not say which elements a lane holds. Here lane i holds 2i and 2i + 1, row by row.
struct simdgroup_float8x8 {
  float own[2];
};

template <typename T, int kRows, int kColumns>
simdgroup_float8x8 make_filled_simdgroup_matrix(T value) {
  return {{value, value}};
}

static MSL_INLINE void simdgroup_load(simdgroup_half8x8& matrix, const half* from, ulong stride,
                                      ulong2 origin, bool is_transposed) {
  from += origin.y * stride + origin.x;
  matrix.shared = &shared_matrix(from, [&](float(*rows)[8]) {
    for (int i = 0; i < 64; ++i)
      (is_transposed ? rows[i % 8][i / 8] : rows[i / 8][i % 8]) = from[i / 8 * stride + i % 8];
  });
}

inline void simdgroup_load(simdgroup_float8x8& matrix, const float* from, ulong stride) {
  const uint lane = thread_index_in_simdgroup();
  for (int i = 0; i < 2; ++i) matrix.own[i] = from[lane / 4 * stride + lane % 4 * 2 + i];
}

inline void simdgroup_store(simdgroup_float8x8 matrix, float* to, ulong stride) {
  const uint lane = thread_index_in_simdgroup();
  for (int i = 0; i < 2; ++i) to[lane / 4 * stride + lane % 4 * 2 + i] = matrix.own[i];
}

static MSL_INLINE void simdgroup_multiply_accumulate(simdgroup_float8x8& out,
                                                     simdgroup_half8x8 left,
                                                     simdgroup_half8x8 right,
                                                     simdgroup_float8x8 addend) {
  using Row = float __attribute__((vector_size(32), aligned(4)));
  const SharedMatrix& product = shared_matrix(left.shared, [&](float(*rows)[8]) {
    for (int i = 0; i < 8; ++i) {
      Row sum = {};
#pragma GCC unroll 8
      for (int k = 0; k < 8; ++k)
        sum += left.shared->rows[i][k] * *reinterpret_cast<const Row*>(right.shared->rows[k]);
      *reinterpret_cast<Row*>(rows[i]) = sum;
    }
  });
  const float* own = &product.rows[0][0] + 2 * thread_index_in_simdgroup();
  out = {{addend.own[0] + own[0], addend.own[1] + own[1]}};
}

}  // namespace metal
