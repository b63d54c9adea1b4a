// The updates of Gated DeltaNet and Mamba-2. A state's value channels do not interact, so a few of
// them at a time stay in the first-level cache while a whole chunk of tokens passes.
#pragma once

#include "backends/cpu/kernels/maths.h"

namespace hf2q::cpu::HF2Q_SET {

// A strip is stored as bands of [key_dim, kBandWidth].
constexpr int kBandVectors = 4;
constexpr int kBandWidth = kBandVectors * kLanes;

inline void update_delta(const DeltaUpdate& update) {
  const int key_dim = update.key_dim;
  const float* const query = update.query;
  const float* const key = update.key;
  const Floats decay = splat(update.decay);
  const float key_scale = 1 / __builtin_sqrtf(dot(key, key, key_dim) + 1e-6F);
  const float query_scale =
      1 / __builtin_sqrtf((dot(query, query, key_dim) + 1e-6F) * static_cast<float>(key_dim));
  const float overlap = dot(query, key, key_dim);

  for (int first = 0; first < update.channels; first += kBandWidth) {
    const float* const state = update.state + first * key_dim;
    float* const next_state = update.next_state + first * key_dim;
    Floats by_key[kBandVectors] = {};
    Floats by_query[kBandVectors] = {};
    for (int k = 0; k < key_dim; ++k) {
      HF2Q_UNROLL
      for (int v = 0; v < kBandVectors; ++v) {
        const Floats entry = load(state + k * kBandWidth + v * kLanes);
        by_key[v] = multiply_add(entry, splat(key[k]), by_key[v]);
        by_query[v] = multiply_add(entry, splat(query[k]), by_query[v]);
      }
    }

    // The new state is decay * S + key * change, so its product with the query needs no third pass.
    Floats changes[kBandVectors] = {};
    HF2Q_UNROLL
    for (int v = 0; v < kBandVectors; ++v) {
      const int channel = first + v * kLanes;
      const int lanes = min(kLanes, update.channels - channel);
      if (lanes <= 0) continue;
      const Floats error = load(update.values + channel, lanes) - by_key[v] * decay * key_scale;
      changes[v] = error * (update.strength * key_scale);
      store(update.out + channel, (by_query[v] * decay + changes[v] * overlap) * query_scale,
            lanes);
    }

    for (int k = 0; k < key_dim; ++k) {
      const Floats factor = splat(key[k]);
      HF2Q_UNROLL
      for (int v = 0; v < kBandVectors; ++v) {
        const int i = k * kBandWidth + v * kLanes;
        store(next_state + i, multiply_add(changes[v], factor, load(state + i) * decay));
      }
    }
  }
}

inline void decay_channels(const float* state, const float* logarithms, int key_dim, int channels,
                           float* out) {
  for (int first_key = 0; first_key < key_dim; first_key += kLanes) {
    const int keys = min(kLanes, key_dim - first_key);
    const Floats factors = exp(load(logarithms + first_key, keys));
    for (int first = 0; first < channels; first += kBandWidth) {
      for (int k = 0; k < keys; ++k) {
        const int start = first * key_dim + (first_key + k) * kBandWidth;
        HF2Q_UNROLL
        for (int v = 0; v < kBandVectors; ++v)
          store(out + start + v * kLanes, load(state + start + v * kLanes) * factors[k]);
      }
    }
  }
}

// With no delta term, the change does not depend on the state, so one pass does everything.
inline void update_scan(const DeltaUpdate& update) {
  const int key_dim = update.key_dim;
  const Floats decay = splat(update.decay);
  for (int first = 0; first < update.channels; first += kBandWidth) {
    const float* const state = update.state + first * key_dim;
    float* const next_state = update.next_state + first * key_dim;
    Floats changes[kBandVectors] = {};
    Floats sums[kBandVectors] = {};
    HF2Q_UNROLL
    for (int v = 0; v < kBandVectors; ++v) {
      const int lanes = min(kLanes, update.channels - first - v * kLanes);
      if (lanes <= 0) continue;
      const Floats values = load(update.values + first + v * kLanes, lanes);
      changes[v] = values * update.strength;
      sums[v] = values * update.skip;
    }
    for (int k = 0; k < key_dim; ++k) {
      const Floats key = splat(update.key[k]);
      const Floats query = splat(update.query[k]);
      HF2Q_UNROLL
      for (int v = 0; v < kBandVectors; ++v) {
        const int i = k * kBandWidth + v * kLanes;
        const Floats entry = multiply_add(changes[v], key, load(state + i) * decay);
        store(next_state + i, entry);
        sums[v] = multiply_add(entry, query, sums[v]);
      }
    }
    HF2Q_UNROLL
    for (int v = 0; v < kBandVectors; ++v) {
      const int lanes = min(kLanes, update.channels - first - v * kLanes);
      if (lanes > 0) store(update.out + first + v * kLanes, sums[v], lanes);
    }
  }
}

}  // namespace hf2q::cpu::HF2Q_SET
