#include "quant/tile.h"

#include <algorithm>

namespace hf2q::quant {
namespace {

// No format reaches this far, and below it no sum of squares overflows.
constexpr float kLargestValue = 1e9F;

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

template <typename Rounding>
Trial try_with(const Rounding rounding, const Tile& tile, const Grids& grids) {
  const Lanes inverse = inverses(grids.step);
  Trial trial;
  for (int i = 0; i < tile.group_size; ++i) {
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      const float shifted = tile.values[i][lane] - grids.offset[lane];
      const float level = rounding.level(shifted * inverse[lane]);
      const float residual = shifted - level * grids.step[lane];
      trial.error[lane] += residual * residual;
      trial.residual[lane] += residual;
      trial.residual_level[lane] += residual * level;
      trial.level[lane] += level;
      trial.level_squared[lane] += level * level;
    }
  }
  return trial;
}

template <typename Rounding>
void round_with(const Rounding rounding, const Tile& tile, const Grids grids,
                uint8_t (&codes)[kLargestGroup][kLanes]) {
  const Lanes inverse = inverses(grids.step);
  for (int i = 0; i < tile.group_size; ++i) {
    const Lanes values = tile.values[i];
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      const float position = (values[lane] - grids.offset[lane]) * inverse[lane];
      codes[i][lane] = static_cast<uint8_t>(static_cast<int>(rounding.code(position)));
    }
  }
}

}  // namespace

Tile::Tile(const Scheme& scheme, std::span<const float> groups)
    : levels(scheme.levels), group_size(scheme.group_size), values() {
  const int lanes = static_cast<int>(groups.size()) / group_size;
  for (int lane = 0; lane < lanes; ++lane) {
    for (int i = 0; i < group_size; ++i) values[i][lane] = groups[lane * group_size + i];
  }
  smallest.fill(kLargestValue);
  largest.fill(-kLargestValue);
  for (int i = 0; i < group_size; ++i) {
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      const float value = std::min(kLargestValue, std::max(-kLargestValue, values[i][lane]));
      values[i][lane] = value;
      smallest[lane] = std::min(smallest[lane], value);
      largest[lane] = std::max(largest[lane], value);
    }
  }
}

HF2Q_EVERY_VECTOR_WIDTH Trial try_grids(const Tile& tile, const Grids& grids) {
  if (tile.levels.code_book != nullptr) return try_with(CodeBookRounding(tile.levels), tile, grids);
  return try_with(UniformRounding(tile.levels), tile, grids);
}

HF2Q_EVERY_VECTOR_WIDTH void nearest_codes(const Tile& tile, const Grids& grids,
                                           uint8_t (&codes)[kLargestGroup][kLanes]) {
  if (tile.levels.code_book != nullptr) {
    round_with(CodeBookRounding(tile.levels), tile, grids, codes);
  } else {
    round_with(UniformRounding(tile.levels), tile, grids, codes);
  }
}

}  // namespace hf2q::quant
