#include "quant/descent.h"

#include <algorithm>

namespace hf2q::quant {
namespace {

// sums[i] += factors[i] * values.
HF2Q_EVERY_VECTOR_WIDTH void add_multiples(std::span<const float> factors, const Lanes values,
                                           Lanes* __restrict sums) {
  for (size_t i = 0; i < factors.size(); ++i) {
    const float factor = factors[i];
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) sums[i][lane] += factor * values[lane];
  }
}

}  // namespace

Descent::Descent(std::span<const float> pulls, std::span<const float> covariance, int width)
    : covariance_(covariance), width_(width), rows_(static_cast<int>(pulls.size()) / width) {
  for (int row = 0; row < rows_; ++row) {
    for (int i = 0; i < width; ++i) pulls_[i][row] = pulls[row * width + i];
  }
}

Lanes Descent::best_change(int column) const {
  const float inverse = divide_or_zero(1, variance(column));
  Lanes change = pulls_[column];
  for (float& value : change) value *= inverse;
  return change;
}

Parabola Descent::along(const Direction& direction) const {
  const auto& [first, values] = direction;
  // Of the columns after each. H is symmetric, so those before it give the same sum.
  alignas(64) Lanes later[kLongestFeedback];
  std::fill_n(later, values.size(), Lanes());
  Parabola parabola;
  for (int i = static_cast<int>(values.size()); i-- > 0;) {
    add_multiples(covariance_.subspan((first + i) * width_ + first, i), values[i], later);
    const float own = variance(first + i);
    for (int lane = 0; lane < kLanes; ++lane) {
      const float value = values[i][lane];
      parabola.pull[lane] += value * pulls_[first + i][lane];
      parabola.curvature[lane] += value * (own * value + 2 * later[i][lane]);
    }
  }
  return parabola;
}

void Descent::move(const Direction& direction, const Lanes& amounts) {
  if (amounts == Lanes()) return;
  for (size_t i = 0; i < direction.values.size(); ++i) {
    Lanes lost;
    for (int lane = 0; lane < kLanes; ++lane)
      lost[lane] = -amounts[lane] * direction.values[i][lane];
    add_multiples(covariance_.subspan((direction.first + i) * width_, width_), lost, pulls_);
  }
}

}  // namespace hf2q::quant
