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
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      const bool better = error[lane] < error_[lane];
      const float step = better ? grids.step[lane] : grids_.step[lane];
      const float offset = better ? grids.offset[lane] : grids_.offset[lane];
      error_[lane] = std::min(error_[lane], error[lane]);
      grids_.step[lane] = step;
      grids_.offset[lane] = offset;
    }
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
