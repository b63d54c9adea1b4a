// What kernels are written in: the vector layer that the build names, and helpers over it.
//
// Kernels call nothing from outside their own namespace unless it is always inlined. The linker
// keeps one copy of an ordinary inline function, and might give baseline code the wide one.
#pragma once

#include "backends/cpu/kernels/kernels.h"
#include HF2Q_LAYER

namespace hf2q::cpu::HF2Q_SET {

constexpr float kInfinity = __builtin_huge_valf();

// For numbers and for vectors. Both give `a` when it is NaN.
template <typename Number>
HF2Q_INLINE Number min(Number a, Number b) {
  return b < a ? b : a;
}

template <typename Number>
HF2Q_INLINE Number max(Number a, Number b) {
  return b > a ? b : a;
}

HF2Q_INLINE Floats splat(float value) { return value - Floats{}; }
HF2Q_INLINE Ints splat(int32_t value) { return value + Ints{}; }

template <typename Integers>
HF2Q_INLINE Floats to_floats(Integers values) {
  return __builtin_convertvector(as<Ints>(values), Floats);
}

// Adding this leaves a small float's nearest integer in the low bits of the sum.
constexpr float kRounder = 0x1.8p23F;

HF2Q_INLINE Ints rounded_part(Floats sum) { return as<Ints>(sum) - as<int32_t>(kRounder); }

// Combines all the lanes, by halves.
template <typename Vector, typename Combine>
HF2Q_INLINE auto reduce(Vector v, Combine combine) {
  if constexpr (sizeof(v) == 64) {
    return reduce(combine(__builtin_shufflevector(v, v, 0, 1, 2, 3, 4, 5, 6, 7),
                          __builtin_shufflevector(v, v, 8, 9, 10, 11, 12, 13, 14, 15)),
                  combine);
  } else if constexpr (sizeof(v) == 32) {
    return reduce(combine(__builtin_shufflevector(v, v, 0, 1, 2, 3),
                          __builtin_shufflevector(v, v, 4, 5, 6, 7)),
                  combine);
  } else {
    v = combine(v, __builtin_shufflevector(v, v, 2, 3, 0, 1));
    return +combine(v, __builtin_shufflevector(v, v, 1, 0, 3, 2))[0];
  }
}

template <typename Vector>
HF2Q_INLINE auto sum_lanes(Vector v) {
  return reduce(v, [](auto a, auto b) { return a + b; });
}

template <typename Vector>
HF2Q_INLINE auto max_lanes(Vector v) {
  return reduce(v, [](auto a, auto b) { return max(a, b); });
}

// The first `lanes` values; the other lanes are zero.
HF2Q_INLINE Floats load(const float* from, int lanes = kLanes) {
  if (lanes == kLanes) return read<Floats>(from);
  Floats values{};
  __builtin_memcpy(&values, from, sizeof(float) * lanes);
  return values;
}

HF2Q_INLINE Floats load_halves(const std::byte* from, int lanes) {
  if (lanes == kLanes) return load_halves(from);
  uint16_t halves[kLanes] = {};
  __builtin_memcpy(halves, from, sizeof(uint16_t) * lanes);
  return load_halves(halves);
}

HF2Q_INLINE void store(float* to, Floats values, int lanes = kLanes) {
  if (lanes == kLanes) return write(to, values);
  const Floats in_memory = values;
  __builtin_memcpy(to, &in_memory, sizeof(float) * lanes);
}

HF2Q_INLINE Ints lane_numbers() {
  static constexpr int32_t kNumbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return read<Ints>(kNumbers);
}

// Calls body(first, lanes) for each vector of a row; only the last can be short.
template <typename Body>
[[gnu::flatten]] inline void for_each_vector(int width, Body body) {
  int first = 0;
  for (; first + kLanes <= width; first += kLanes) body(first, kLanes);
  if (first < width) body(first, width - first);
}

// Calls body(t, v) for each cell of a tile that lives in registers.
template <int kTokens, int kVectors, typename Body>
HF2Q_INLINE void for_each_cell(Body body) {
  HF2Q_UNROLL
  for (int i = 0; i < kTokens * kVectors; ++i) body(i / kVectors, i % kVectors);
}

// Calls body.operator()<size>(first) for the given size, which is at most kMaximum.
template <int kMaximum, typename Body>
HF2Q_INLINE void call_with_size(int size, int first, Body& body) {
  if (size == kMaximum) return body.template operator()<kMaximum>(first);
  if constexpr (kMaximum > 1) call_with_size<kMaximum - 1>(size, first, body);
}

// Cuts `count` tokens into tiles of at most kMaximum. The last two share what is left, since a tile
// of one or two tokens is slow.
template <int kMaximum, typename Body>
HF2Q_INLINE void for_each_tile(int count, Body body) {
  for (int first = 0; first < count;) {
    const int left = count - first;
    const int size = left <= kMaximum ? left : min(kMaximum, (left + 1) / 2);
    call_with_size<kMaximum>(size, first, body);
    first += size;
  }
}

// How many tiles that makes.
template <int kMaximum>
HF2Q_INLINE int tile_count(int count) {
  return (count + kMaximum - 1) / kMaximum;
}

// Two ways to give each lane an address, for `load_transposed`. Left to itself, a compiler works
// out all the addresses once and parks them in vector registers, which is slower than either.
struct ListedRows {
  const std::byte* const volatile* rows;
  size_t offset;

  HF2Q_INLINE ListedRows at(size_t more) const { return {rows, offset + more}; }
  HF2Q_INLINE const std::byte* operator[](int lane) const { return rows[lane] + offset; }
};

class EvenRows {
 public:
  HF2Q_INLINE EvenRows(const std::byte* first, size_t stride)
      : steps_{0, stride, 2 * stride, 3 * stride} {
    for_each_cell<1, kLanes / 4>([&](int, int i) { fourths_[i] = first + 4 * i * stride; });
  }

  HF2Q_INLINE void advance(size_t offset) {
    for_each_cell<1, kLanes / 4>([&](int, int i) {
      const std::byte* moved = fourths_[i] + offset;
      asm("" : "+r"(moved));
      fourths_[i] = moved;
    });
  }

  HF2Q_INLINE EvenRows at(size_t offset) const {
    EvenRows moved = *this;
    moved.advance(offset);
    return moved;
  }

  HF2Q_INLINE const std::byte* operator[](int lane) const {
    return fourths_[lane / 4] + steps_[lane % 4];
  }

 private:
  const std::byte* fourths_[kLanes / 4];  // every fourth row
  size_t steps_[4];
};

// Asks for the memory that will be read next, in address order and at an even pace. Kernels read
// many rows side by side, which the processor's own prefetcher follows poorly, and it drops
// requests that come in bursts. The addresses need not be valid. Functions that are not inlined
// take and return one by value, which keeps it in registers.
class Prefetcher {
 public:
  // The `size` bytes that lie `offset` after `start` are covered in `requests` requests.
  HF2Q_INLINE Prefetcher(const std::byte* start, size_t offset, int size, int requests)
      : next_(reinterpret_cast<uintptr_t>(start) + offset),
        step_((size + requests - 1) / requests) {}

  template <int kCount>
  HF2Q_INLINE void request() {
    HF2Q_UNROLL
    for (int i = 0; i < kCount; ++i, next_ += step_) {
      __builtin_prefetch(reinterpret_cast<const void*>(next_));
    }
  }

 private:
  uintptr_t next_;
  uintptr_t step_;
};

}  // namespace hf2q::cpu::HF2Q_SET
