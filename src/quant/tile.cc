#include "quant/tile.h"

#include <algorithm>
#include <limits>

#include "quant/half.h"

namespace hf2q::quant {
namespace {

// No format reaches this far, and below it no sum of squares overflows.
constexpr float kLargestValue = 1e9F;

// Of a group's mean. Below it, the least-squares solutions drown in rounding error.
constexpr float kMinWeight = 1e-3F;

Lanes inverses(const Lanes& steps) {
  Lanes result;
  for (int lane = 0; lane < kLanes; ++lane) result[lane] = divide_or_zero(1, steps[lane]);
  return result;
}

class UniformRounding {
 public:
  explicit UniformRounding(const Levels& levels)
      : code_zero_(static_cast<float>(levels.lowest)),
        lowest_(static_cast<float>(levels.lowest_written())),
        highest_(static_cast<float>(levels.highest)) {}

  float level(float position) const {
    position = position > lowest_ ? position : lowest_;
    return round_to_integer(position < highest_ ? position : highest_);
  }
  float code(float position) const { return level(position) - code_zero_; }

 private:
  float code_zero_;
  float lowest_;
  float highest_;
};

class CodeBookRounding {
 public:
  explicit CodeBookRounding(const Levels& levels) {
    std::copy_n(levels.code_book, kCodeBookSize, levels_);
    for (int k = 1; k < kCodeBookSize; ++k) starts_[k] = (levels_[k - 1] + levels_[k]) / 2;
  }

  float level(float position) const {
    float nearest = levels_[0];
#pragma GCC unroll 16
    for (int k = 1; k < kCodeBookSize; ++k) nearest = position > starts_[k] ? levels_[k] : nearest;
    return nearest;
  }
  float code(float position) const {
    float passed = 0;
#pragma GCC unroll 16
    for (int k = 1; k < kCodeBookSize; ++k) passed += position > starts_[k] ? 1.0F : 0.0F;
    return passed;
  }

 private:
  float levels_[kCodeBookSize];
  float starts_[kCodeBookSize] = {};
};

template <bool kHasOffsets, typename Rounding>
Trial try_with(const Rounding rounding, const Tile& tile, const Grids& grids) {
  const Lanes inverse = inverses(grids.step);
  Trial trial;
  for (int i = 0; i < tile.group_size; ++i) {
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      const float shifted = tile.values[i][lane] - (kHasOffsets ? grids.offset[lane] : 0);
      const float level = rounding.level(shifted * inverse[lane]);
      const float residual = shifted - level * grids.step[lane];
      const float weighted_residual = tile.weights[i][lane] * residual;
      const float weighted_level = tile.weights[i][lane] * level;
      trial.error[lane] += weighted_residual * residual;
      trial.residual_level[lane] += weighted_residual * level;
      trial.level_squared[lane] += weighted_level * level;
      if constexpr (kHasOffsets) {
        trial.residual[lane] += weighted_residual;
        trial.level[lane] += weighted_level;
      }
    }
  }
  return trial;
}

template <typename Rounding>
void round_with(const Rounding rounding, const Grids grids, std::span<const Lanes> all_values,
                LaneCodes* codes) {
  const Lanes inverse = inverses(grids.step);
  for (size_t i = 0; i < all_values.size(); ++i) {
    const Lanes values = all_values[i];
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      const float position = (values[lane] - grids.offset[lane]) * inverse[lane];
      codes[i][lane] = static_cast<uint8_t>(static_cast<int>(rounding.code(position)));
    }
  }
}

HF2Q_EVERY_VECTOR_WIDTH void bound_values(Tile& tile) {
  Lanes smallest;
  Lanes largest;
  smallest.fill(kLargestValue);
  largest.fill(-kLargestValue);
  for (int i = 0; i < tile.group_size; ++i) {
    tile.weights[i].fill(1);
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      const float value = std::min(kLargestValue, std::max(-kLargestValue, tile.values[i][lane]));
      tile.values[i][lane] = value;
      smallest[lane] = std::min(smallest[lane], value);
      largest[lane] = std::max(largest[lane], value);
    }
  }
  tile.smallest = smallest;
  tile.largest = largest;
}

// The weights come as importances.
HF2Q_EVERY_VECTOR_WIDTH void normalize_weights(Tile& tile) {
  const auto count = static_cast<float>(tile.group_size);
  Lanes means = {};
  for (int i = 0; i < tile.group_size; ++i) {
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) means[lane] += tile.weights[i][lane] / count;
  }
  for (int i = 0; i < tile.group_size; ++i) {
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      const float weight = kMinWeight + (1 - kMinWeight) * (tile.weights[i][lane] / means[lane]);
      tile.weights[i][lane] = means[lane] < std::numeric_limits<float>::min() ? 1 : weight;
    }
  }
  tile.group_weights = means;
}

}  // namespace

float nearest_f16(float value) {
  return f16_to_float(float_to_f16(std::min(kLargestF16, std::max(-kLargestF16, value))));
}

Tile::Tile(const Scheme& scheme, std::span<const float> groups)
    : levels(scheme.levels), has_offsets(scheme.has_min), group_size(scheme.group_size), values() {
  const int lanes = static_cast<int>(groups.size()) / group_size;
  for (int lane = 0; lane < lanes; ++lane) {
    for (int i = 0; i < group_size; ++i) values[i][lane] = groups[lane * group_size + i];
  }
  group_weights.fill(1);
  bound_values(*this);
}

void Tile::weigh(std::span<const float> importance, size_t first) {
  is_weighted = true;
  for (int lane = 0; lane < kLanes; ++lane) {
    for (int i = 0; i < group_size; ++i) weights[i][lane] = importance[first + i];
    first += group_size;
    if (first == importance.size()) first = 0;
  }
  normalize_weights(*this);
}

HF2Q_EVERY_VECTOR_WIDTH Trial try_grids(const Tile& tile, const Grids& grids) {
  const Levels& levels = tile.levels;
  if (tile.has_offsets) return try_with<true>(UniformRounding(levels), tile, grids);
  if (levels.code_book != nullptr) return try_with<false>(CodeBookRounding(levels), tile, grids);
  return try_with<false>(UniformRounding(levels), tile, grids);
}

HF2Q_EVERY_VECTOR_WIDTH void nearest_codes(const Levels& levels, const Grids& grids,
                                           std::span<const Lanes> values, LaneCodes* codes) {
  if (levels.code_book != nullptr) {
    round_with(CodeBookRounding(levels), grids, values, codes);
  } else {
    round_with(UniformRounding(levels), grids, values, codes);
  }
}

}  // namespace hf2q::quant
