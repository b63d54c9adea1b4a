// Coordinate descent on the cost e H e^T of rows that are already rounded, where e is a row's error
// and H the covariance of its input. Rows lie side by side, one in each lane.
#pragma once

#include <span>

#include "quant/feedback.h"
#include "quant/tile.h"

namespace hf2q::quant {

// A change to the values of the columns from `first` on.
struct Direction {
  int first = 0;
  std::span<const Lanes> values;
};

// Going t times a direction lowers the cost by 2 t pull - t^2 curvature.
struct Parabola {
  Lanes pull = {};
  Lanes curvature = {};
};

class Descent {
 public:
  // `pulls` holds up to kLanes rows of e H, and `covariance` the part of H for their columns.
  Descent(std::span<const float> pulls, std::span<const float> covariance, int width);

  int rows() const { return rows_; }
  int width() const { return width_; }
  float variance(int column) const { return covariance_[column * width_ + column]; }

  // How far a column's values should move if no others did.
  Lanes best_change(int column) const;

  Parabola along(const Direction& direction) const;
  void move(const Direction& direction, const Lanes& amounts);

  // Gives a stored field its least-squares value, as `storable` rounds that. The direction is what
  // one more in the field adds to the values.
  template <typename Round>
  void refit(Lanes& field, const Direction& direction, Round storable) {
    const Parabola parabola = along(direction);
    Lanes amounts;
    for (int lane = 0; lane < kLanes; ++lane) {
      const float best =
          storable(field[lane] + divide_or_zero(parabola.pull[lane], parabola.curvature[lane]));
      amounts[lane] = best - field[lane];
      field[lane] = best;
    }
    move(direction, amounts);
  }

 private:
  std::span<const float> covariance_;
  int width_;
  int rows_;
  alignas(64) Lanes pulls_[kLongestFeedback] = {};
};

}  // namespace hf2q::quant
