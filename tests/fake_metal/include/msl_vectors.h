// MSL's scalars, vectors and functions on them. As in MSL, a vector is aligned to its size, a shift
// takes its count modulo the width, and no vector converts to another by itself.
#pragma once

#include <cstdint>
#include <type_traits>

#define MSL_INLINE inline __attribute__((always_inline))

namespace metal {

using uchar = uint8_t;
using ushort = uint16_t;
using uint = uint32_t;
using ulong = uint64_t;
using half = _Float16;

template <typename T, int N>
struct array {
  T elements[N];

  // An index out of range stops the test.
  MSL_INLINE T& operator[](ulong i) { return elements[i < N ? i : (__builtin_trap(), 0)]; }
  MSL_INLINE const T& operator[](ulong i) const {
    return elements[i < N ? i : (__builtin_trap(), 0)];
  }
};

template <typename T, int N>
struct Lanes;
template <typename T>
struct Lanes<T, 2> {
  T x, y;
};
template <typename T>
struct Lanes<T, 3> {
  T x, y, z;
};
template <typename T>
struct Lanes<T, 4> {
  T x, y, z, w;
};

#define MSL_EACH _Pragma("GCC unroll 4") for (int i = 0; i < N; ++i)

template <typename T, int N, int kAlignment = sizeof(T) * (N == 3 ? 4 : N)>
struct alignas(kAlignment) vec : Lanes<T, N> {
  vec() = default;
  MSL_INLINE vec(T all) { MSL_EACH(*this)[i] = all; }
  MSL_INLINE vec(T a, T b) : Lanes<T, N>{a, b} { static_assert(N == 2); }
  MSL_INLINE vec(T a, T b, T c) : Lanes<T, N>{a, b, c} { static_assert(N == 3); }
  MSL_INLINE vec(T a, T b, T c, T d) : Lanes<T, N>{a, b, c, d} {}
  MSL_INLINE vec(vec<T, 2> a, vec<T, 2> b) requires(N == 4) : Lanes<T, N>{a.x, a.y, b.x, b.y} {}
  template <typename U, int kOther>
  MSL_INLINE explicit vec(const vec<U, N, kOther>& other) {
    MSL_EACH(*this)[i] = static_cast<T>(other[i]);
  }

  MSL_INLINE T& operator[](int i) { return reinterpret_cast<T*>(this)[i]; }
  MSL_INLINE const T& operator[](int i) const { return reinterpret_cast<const T*>(this)[i]; }

  // The runtime writes `.xy` as `.swizzle<0, 1>()`.
  template <int... kPlaces>
  MSL_INLINE vec<T, sizeof...(kPlaces)> swizzle() const {
    return {(*this)[kPlaces]...};
  }

#define MSL_BINARY(op, Result, value)                          \
  friend MSL_INLINE vec<Result, N> operator op(vec a, vec b) { \
    vec<Result, N> out;                                        \
    MSL_EACH out[i] = a[i] op value;                           \
    return out;                                                \
  }
  // clang-format off
  MSL_BINARY(+, T, b[i]) MSL_BINARY(-, T, b[i]) MSL_BINARY(*, T, b[i]) MSL_BINARY(/, T, b[i])
  MSL_BINARY(&, T, b[i]) MSL_BINARY(|, T, b[i]) MSL_BINARY(^, T, b[i])
  MSL_BINARY(<<, T, (b[i] & 31)) MSL_BINARY(>>, T, (b[i] & 31))
  MSL_BINARY(<, bool, b[i]) MSL_BINARY(>, bool, b[i]) MSL_BINARY(>=, bool, b[i])
  MSL_BINARY(==, bool, b[i]) MSL_BINARY(!=, bool, b[i])
  friend MSL_INLINE vec operator-(vec a) { MSL_EACH a[i] = -a[i]; return a; }
  // clang-format on
};

#define MSL_VECTORS(T)    \
  using T##2 = vec<T, 2>; \
  using T##3 = vec<T, 3>; \
  using T##4 = vec<T, 4>;
MSL_VECTORS(bool)
MSL_VECTORS(uchar)
MSL_VECTORS(ushort)
MSL_VECTORS(int)
MSL_VECTORS(uint)
MSL_VECTORS(ulong)
MSL_VECTORS(half)
MSL_VECTORS(float)
using packed_uchar4 = vec<uchar, 4, 1>;
using packed_ushort4 = vec<ushort, 4, 2>;

template <typename To, typename From>
MSL_INLINE To as_type(From from) {
  return __builtin_bit_cast(To, from);
}

MSL_INLINE float abs(float x) { return __builtin_fabsf(x); }
MSL_INLINE float exp(float x) { return __builtin_expf(x); }
MSL_INLINE float exp2(float x) { return __builtin_exp2f(x); }
MSL_INLINE float floor(float x) { return __builtin_floorf(x); }
MSL_INLINE float log(float x) { return __builtin_logf(x); }
MSL_INLINE float sqrt(float x) { return __builtin_sqrtf(x); }
MSL_INLINE float rsqrt(float x) { return 1 / sqrt(x); }
MSL_INLINE float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
MSL_INLINE uint popcount(uint x) { return __builtin_popcount(x); }
MSL_INLINE uint clz(uint x) { return x == 0 ? 32 : __builtin_clz(x); }
MSL_INLINE uint ctz(uint x) { return x == 0 ? 32 : __builtin_ctz(x); }

// Of a NaN and a number, these give the number.
template <typename T>
MSL_INLINE T min(T a, T b) {
  return b < a || a != a ? b : a;
}
template <typename T>
MSL_INLINE T max(T a, T b) {
  return b > a || a != a ? b : a;
}
template <typename T>
MSL_INLINE T clamp(T x, T lowest, T highest) {
  return min(max(x, lowest), highest);
}
template <typename T>
MSL_INLINE T select(T otherwise, T chosen, bool condition) {
  return condition ? chosen : otherwise;
}

#define MSL_BY_LANE(name)                  \
  template <typename T, int N>             \
  MSL_INLINE vec<T, N> name(vec<T, N> a) { \
    MSL_EACH a[i] = name(a[i]);            \
    return a;                              \
  }
MSL_BY_LANE(abs)
MSL_BY_LANE(exp2)
MSL_BY_LANE(rsqrt)
MSL_BY_LANE(popcount)

template <typename T, int N>
MSL_INLINE vec<T, N> max(vec<T, N> a, vec<T, N> b) {
  MSL_EACH a[i] = max(a[i], b[i]);
  return a;
}

template <typename T, int N>
MSL_INLINE vec<T, N> min(vec<T, N> a, vec<T, N> b) {
  MSL_EACH a[i] = min(a[i], b[i]);
  return a;
}

template <int N>
MSL_INLINE vec<float, N> fma(vec<float, N> a, vec<float, N> b, vec<float, N> c) {
  MSL_EACH c[i] = fma(a[i], b[i], c[i]);
  return c;
}

template <typename T, int N>
MSL_INLINE vec<T, N> select(vec<T, N> otherwise, vec<T, N> chosen, vec<bool, N> condition) {
  MSL_EACH otherwise[i] = select(otherwise[i], chosen[i], condition[i]);
  return otherwise;
}

MSL_INLINE float dot(float4 a, float4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
MSL_INLINE bool any(bool4 a) { return a.x || a.y || a.z || a.w; }

// Only one thread runs at a time.
template <typename T>
struct atomic {
  T value;
};

enum memory_order { memory_order_relaxed };

MSL_INLINE uint atomic_load_explicit(atomic<uint>* a, memory_order) { return a->value; }
MSL_INLINE void atomic_store_explicit(atomic<uint>* a, uint value, memory_order) {
  a->value = value;
}
MSL_INLINE uint atomic_fetch_add_explicit(atomic<uint>* a, uint value, memory_order) {
  return (a->value += value) - value;
}
MSL_INLINE uint atomic_fetch_or_explicit(atomic<uint>* a, uint value, memory_order) {
  const uint old = a->value;
  a->value |= value;
  return old;
}

}  // namespace metal
