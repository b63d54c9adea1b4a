// Finding the grid that suits each group, as if its step and offset could be stored exactly.
//
// The error is a jagged function of the grid, with many local minima. The search therefore starts
// from a spread of grids, and moves each to the least-squares optimum for the levels that it chose.
#pragma once

#include <algorithm>
#include <limits>

#include "quant/tile.h"

namespace hf2q::quant {

// In each lane, the best of the grids offered so far. The earlier one wins a tie.
class BestGrids {
 public:
  BestGrids() { error_.fill(std::numeric_limits<float>::infinity()); }

  void offer(const Grids& grids, const Lanes& error) {
    // Loading both choices, and storing to a copy, lets the compiler select instead of branch.
    Grids kept;
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      const float steps[] = {grids_.step[lane], grids.step[lane]};
      const float offsets[] = {grids_.offset[lane], grids.offset[lane]};
      kept.step[lane] = error[lane] < error_[lane] ? steps[1] : steps[0];
      kept.offset[lane] = error[lane] < error_[lane] ? offsets[1] : offsets[0];
    }
    grids_ = kept;
    for (int lane = 0; lane < kLanes; ++lane) error_[lane] = std::min(error_[lane], error[lane]);
  }

  const Grids& grids() const { return grids_; }

 private:
  Grids grids_;
  Lanes error_;
};

// Offsets are zero. A step may be negative.
Grids search_steps(const Tile& tile, const Scheme& scheme);

// Steps are not negative. In a block of several groups, offsets are not positive.
Grids search_steps_and_offsets(const Tile& tile, const Scheme& scheme);

}  // namespace hf2q::quant
