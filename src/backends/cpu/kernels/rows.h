// Kernels that work along one row.
#pragma once

#include <utility>

#include "backends/cpu/kernels/maths.h"

namespace hf2q::cpu::HF2Q_SET {

inline void quantize_group(const float* x, ByteGroup& group) {
  constexpr int kVectors = kGroupSize / kLanes;
  // Magnitudes compare as integers, where NaN is the largest and so reaches the scale.
  Ints magnitudes{};
  HF2Q_UNROLL
  for (int v = 0; v < kVectors; ++v) {
    magnitudes = max(magnitudes, read<Ints>(x + v * kLanes) & 0x7FFFFFFF);
  }
  const auto peak = as<float>(max_lanes(magnitudes));
  const Floats inverse = splat(peak > 0x1p-120F ? 127 / peak : 0);

  Ints half_sums[2] = {};
  HF2Q_UNROLL
  for (int v = 0; v < kVectors; ++v) {
    const Floats shifted = multiply_add(load(x + v * kLanes), inverse, splat(kRounder));
    const Ints codes = as<Ints>(as<Words>(shifted) << 24) >> 24;
    store_bytes(group.codes + v * kLanes, codes);
    half_sums[2 * v / kVectors] -= codes;
  }
  group.scale = peak * (1.0F / 127);
  group.negated_half_sums[0] = sum_lanes(half_sums[0]);
  group.negated_half_sums[1] = sum_lanes(half_sums[1]);
  group.negated_sum = group.negated_half_sums[0] + group.negated_half_sums[1];
}

inline void quantize(const float* x, int width, ByteSpan* spans, int64_t span_stride) {
  for (int g = 0; g < width / kGroupSize; ++g) {
    quantize_group(x + g * kGroupSize,
                   spans[g / kSpanGroups * span_stride].groups[g % kSpanGroups]);
  }
}

inline void normalize(const float* x, const float* weight, float epsilon, float* out, int width) {
  const float scale = 1 / __builtin_sqrtf(dot(x, x, width) / static_cast<float>(width) + epsilon);
  for_each_vector(width, [=](int i, int lanes) {
    const Floats scaled = load(x + i, lanes) * scale;
    store(out + i, weight ? scaled * load(weight + i, lanes) : scaled, lanes);
  });
}

inline void scale_add(const float* x, float factor, const float* addend, float* out, int width) {
  for_each_vector(width, [=](int i, int lanes) {
    const Floats scaled = load(x + i, lanes) * factor;
    store(out + i, addend ? scaled + load(addend + i, lanes) : scaled, lanes);
  });
}

inline void layer_norm(const float* x, const float* weight, const float* bias, float epsilon,
                       float* out, int width) {
  Floats sums{};
  for_each_vector(width, [&](int i, int lanes) { sums += load(x + i, lanes); });
  const float mean = sum_lanes(sums) / static_cast<float>(width);
  for_each_vector(width,
                  [=](int i, int lanes) { store(out + i, load(x + i, lanes) - mean, lanes); });
  normalize(out, weight, epsilon, out, width);
  if (bias) scale_add(out, 1, bias, out, width);
}

inline void add_matmuls(const float* a, const float* b, float* sums, int width) {
  for_each_vector(width, [=](int i, int lanes) {
    const Floats sum = multiply_add(load(a + i, lanes), load(b + i, lanes), load(sums + i, lanes));
    store(sums + i, sum, lanes);
  });
}

inline void gate_with_caps(Gating gating, const float* gate, const float* up, float* out,
                           int width) {
  const Floats limit = splat(gating.limit);
  for_each_vector(width, [=](int i, int lanes) {
    const Floats x = min(load(gate + i, lanes), limit);
    const Floats opened =
        times_sigmoid(gating.gate_cap * tanh(x / gating.gate_cap), gating.beta * x);
    const Floats capped = gating.up_cap * tanh(load(up + i, lanes) / gating.up_cap);
    store(out + i, opened * (min(max(capped, -limit), limit) + gating.up_offset), lanes);
  });
}

inline void gate(const Gating& gating, const float* gate, const float* up, float* out, int width) {
  const Activation activation = gating.activation;
  const Floats limit = splat(gating.limit);
  const float beta = gating.beta;
  const float offset = gating.up_offset;
  if (gating.up_cap != 0) return gate_with_caps(gating, gate, up, out, width);
  for_each_vector(width, [=](int i, int lanes) {
    const Floats opened = activate(activation, beta, min(load(gate + i, lanes), limit));
    store(out + i, up ? opened * (min(max(load(up + i, lanes), -limit), limit) + offset) : opened,
          lanes);
  });
}

inline void soft_cap(const float* x, float cap, float* out, int width) {
  for_each_vector(width, [=](int i, int lanes) {
    store(out + i, cap * tanh(load(x + i, lanes) / cap), lanes);
  });
}

inline void softmax(float* values, int width) {
  const auto padded = [=](int i, int lanes) {
    return lane_numbers() < lanes ? load(values + i, lanes) : splat(-kInfinity);
  };
  Floats peaks = splat(-kInfinity);
  for_each_vector(width, [&](int i, int lanes) { peaks = max(peaks, padded(i, lanes)); });
  const float peak = max_lanes(peaks);
  Floats totals{};
  for_each_vector(width, [&](int i, int lanes) {
    const Floats weights = exp(padded(i, lanes) - peak);
    store(values + i, weights, lanes);
    totals += weights;
  });
  scale_add(values, 1 / sum_lanes(totals), nullptr, values, width);
}

inline void upcast(const std::byte* halves, float* out, int width) {
  for_each_vector(
      width, [=](int i, int lanes) { store(out + i, load_halves(halves + 2 * i, lanes), lanes); });
}

inline void narrow(const float* x, std::byte* halves, int width) {
  for_each_vector(width, [=](int i, int lanes) {
    uint16_t narrowed[kLanes];
    store_halves(narrowed, load(x + i, lanes));
    __builtin_memcpy(halves + 2 * i, narrowed, sizeof(uint16_t) * lanes);
  });
}

inline void rotate(float* x, const float* cosines, const float* sines, Pairing pairing, int pairs) {
  const auto turn = [=](int i, int lanes, Floats own, Floats partner) {
    store(x + i, own * load(cosines + i, lanes) + partner * load(sines + i, lanes), lanes);
  };
  if (pairing == Pairing::kHalves) {
    for_each_vector(pairs, [=](int i, int lanes) {
      const Floats first = load(x + i, lanes);
      const Floats second = load(x + pairs + i, lanes);
      turn(i, lanes, first, second);
      turn(pairs + i, lanes, second, first);
    });
  } else {
    for_each_vector(2 * pairs, [=](int i, int lanes) {
      using Pairs [[gnu::vector_size(sizeof(Floats))]] = uint64_t;
      const auto both = as<Pairs>(load(x + i, lanes));
      turn(i, lanes, as<Floats>(both), as<Floats>(both << 32 | both >> 32));
    });
  }
}

// The butterflies between lanes that lie kGap apart or more, within runs of `size`.
template <int kGap, int... kLane>
HF2Q_INLINE Floats butterflies(Floats x, int size, std::integer_sequence<int, kLane...> lanes) {
  if constexpr (kGap < kLanes) {
    if (kGap >= size) return x;
    const Floats signs = {((kLane & kGap) == 0 ? 1.0F : -1.0F)...};
    const Floats partners = {x[kLane ^ kGap]...};
    return butterflies<2 * kGap>(multiply_add(x, signs, partners), size, lanes);
  }
  return x;
}

inline void hadamard(float* x, int size, int width) {
  for_each_vector(width, [=](int i, int lanes) {
    store(x + i,
          butterflies<1>(load(x + i, lanes), size, std::make_integer_sequence<int, kLanes>()),
          lanes);
  });
  for (int gap = kLanes; gap < size; gap *= 2) {
    for (int pair = 0; pair < width / 2; pair += kLanes) {
      float* const first = x + 2 * pair - (pair & (gap - 1));
      const Floats low = load(first);
      const Floats high = load(first + gap);
      store(first, low + high);
      store(first + gap, low - high);
    }
  }
  scale_add(x, 1 / __builtin_sqrtf(static_cast<float>(size)), nullptr, x, width);
}

inline uint32_t stream(const std::byte* data, size_t size) {
  constexpr size_t kPrefetchDistance = 4096;
  Prefetcher prefetcher(data, kPrefetchDistance, kCacheLine, 1);
  Words folded{};
  for (size_t line = 0; line + kCacheLine <= size; line += kCacheLine) {
    prefetcher.request<1>();
    HF2Q_UNROLL
    for (size_t i = 0; i < kCacheLine; i += sizeof(Words)) folded ^= read<Words>(data + line + i);
  }
  return reduce(folded, [](auto a, auto b) { return a ^ b; });
}

}  // namespace hf2q::cpu::HF2Q_SET
