// Sixteen groups of values side by side, one in each lane, and what rounding them to a grid costs.
//
// No arithmetic crosses lanes. The loops therefore vectorize without reordering a sum, and give the
// same bits at any vector width. `#pragma GCC unroll 1` keeps a loop over lanes whole until the
// vectorizer has seen it.
#pragma once

#include <array>
#include <span>

#include "quant/scheme.h"

// Marks the definition of a function whose loops over lanes are compiled for wide vectors too. The
// loader chooses among them, before the thread sanitizer is ready.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define HF2Q_EVERY_VECTOR_WIDTH \
  __attribute__((target_clones("avx512f", "avx2", "default"), flatten))
#else
#define HF2Q_EVERY_VECTOR_WIDTH
#endif

namespace hf2q::quant {

constexpr int kLanes = 16;
constexpr int kLargestGroup = 32;

using Lanes = std::array<float, kLanes>;

// In each lane, the points step * level + offset.
struct Grids {
  Lanes step = {};
  Lanes offset = {};
};

// Weighted sums over each group, with every value at its nearest level. They give the error of the
// grid, and of any nearby grid that keeps those levels.
struct Trial {
  Lanes error = {};           // of residual^2, where a residual is a value less its grid point
  Lanes residual = {};        // of residual
  Lanes residual_level = {};  // of residual * level
  Lanes level = {};           // of level
  Lanes level_squared = {};   // of level^2
};

struct Tile {
  // Takes up to kLanes whole groups. Lanes without a group hold zeros.
  Tile(const Scheme& scheme, std::span<const float> groups);

  // Gives the values, in order, the importances from number `first` on, which repeat.
  void weigh(std::span<const float> importance, size_t first);

  Levels levels;
  bool has_offsets;  // or else a grid's are zero, and a trial leaves out the sums that move them
  int group_size;
  bool is_weighted = false;
  alignas(64) Lanes values[kLargestGroup];
  Lanes weights[kLargestGroup];  // their mean in each group is 1
  Lanes group_weights;           // how much each group counts beside the others
  Lanes smallest;
  Lanes largest;
};

// The nearest integer, ties to even, of a value below 2^22 in size. Unlike std::nearbyint it
// vectorizes on every processor.
inline float round_to_integer(float value) { return (value + 0x1.8p23F) - 0x1.8p23F; }

// The nearest finite one.
float nearest_f16(float value);

// Zero where the quotient would be meaningless or overflow.
inline float divide_or_zero(float dividend, float divisor) {
  return divisor > 1e-25F || divisor < -1e-25F ? dividend / divisor : 0;
}

Trial try_grids(const Tile& tile, const Grids& grids);

using LaneCodes = std::array<uint8_t, kLanes>;

// Writes the code of each value's nearest level.
void nearest_codes(const Levels& levels, const Grids& grids, std::span<const Lanes> values,
                   LaneCodes* codes);

}  // namespace hf2q::quant
