#include "quant/grid_search.h"

#include <cmath>

namespace hf2q::quant {
namespace {

// `count` even points from `first` to `last`.
struct Sweep {
  float first;
  float last;
  int count;

  float operator[](int i) const {
    return first + (last - first) * static_cast<float>(i) / static_cast<float>(count - 1);
  }
};

void offer_with_best_step(const Tile& tile, Grids grids, BestGrids& best) {
  Trial trial = try_grids(tile, grids);
#pragma GCC unroll 1
  for (int lane = 0; lane < kLanes; ++lane) {
    const float change = divide_or_zero(trial.residual_level[lane], trial.level_squared[lane]);
    grids.step[lane] += change;
    trial.error[lane] -= change * trial.residual_level[lane];
  }
  best.offer(grids, trial.error);
}

void offer_with_best_step_and_offset(const Tile& tile, Grids grids, float highest_offset,
                                     BestGrids& best) {
  Trial trial = try_grids(tile, grids);
#pragma GCC unroll 1
  for (int lane = 0; lane < kLanes; ++lane) {
    const float weight = tile.total_weight[lane];
    const float level = trial.level[lane];
    const float level_squared = trial.level_squared[lane];
    const float residual = trial.residual[lane];
    const float residual_level = trial.residual_level[lane];
    // The small term keeps the solution finite when all the values chose one level.
    const float determinant = level_squared * weight - level * level + 1e-2F;
    const float free_shift = (level_squared * residual - level * residual_level) / determinant;
    const float shift = std::min(free_shift, highest_offset - grids.offset[lane]);
    const float pull = residual_level - shift * level;
    const float stretch = divide_or_zero(pull, level_squared);
    trial.error[lane] += shift * (shift * weight - 2 * residual) - stretch * pull;
    grids.step[lane] = std::max(0.0F, grids.step[lane] + stretch);
    grids.offset[lane] += shift;
  }
  best.offer(grids, trial.error);
}

}  // namespace

Grids search_steps(const Tile& tile, const Scheme& scheme) {
  BestGrids best;
  // Tries the grid that has each group's largest value at `position`.
  const auto try_position = [&](float position) {
    Grids grids;
    for (int lane = 0; lane < kLanes; ++lane) {
      const float low = tile.smallest[lane];
      const float high = tile.largest[lane];
      grids.step[lane] = (high > -low ? high : low) / position;
    }
    offer_with_best_step(tile, grids, best);
  };

  const Levels& levels = scheme.levels;
  const float spacing = levels.code_book != nullptr ? 20.0F : 1;
  const float inward = 0.9F + 0.12F * static_cast<float>(levels.highest) / spacing;
  const int count = scheme.groups == 1 ? 12 : 8;
  const Sweep outward = {-inward * spacing, 0.7F * spacing, count};
  const Sweep other = {-inward * spacing * 0.6F, 0.7F * spacing, count / 2};
  // Values that were quantized this way before find their grid here.
  try_position(static_cast<float>(std::max(levels.lowest, -127)));
  for (int i = 0; i < outward.count; ++i)
    try_position(static_cast<float>(levels.lowest) - outward[i]);
  for (int i = 0; i < other.count; ++i) try_position(static_cast<float>(levels.highest) + other[i]);
  offer_with_best_step(tile, best.grids(), best);
  return best.grids();
}

Grids search_steps_and_offsets(const Tile& tile, const Scheme& scheme) {
  const float highest_offset = scheme.groups == 1 ? std::numeric_limits<float>::max() : 0;
  BestGrids best;
  // Tries the grid that the smallest and largest values overhang by these numbers of steps.
  const auto try_overhangs = [&](float below, float above) {
    const float steps = static_cast<float>(scheme.levels.highest) + below + above;
    Grids grids;
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      const float low = std::min(tile.smallest[lane], highest_offset);
      grids.step[lane] = (tile.largest[lane] - low) / steps;
      grids.offset[lane] = low + below * grids.step[lane];
    }
    offer_with_best_step_and_offset(tile, grids, highest_offset, best);
  };

  try_overhangs(0, 0);
  const Sweep overhangs = {-0.4F, 0.5F, scheme.groups == 1 ? 5 : 4};
  for (int below = 0; below < overhangs.count; ++below) {
    for (int above = 0; above < overhangs.count; ++above)
      try_overhangs(overhangs[below], overhangs[above]);
  }
  for (int i = 0; i < 2; ++i)
    offer_with_best_step_and_offset(tile, best.grids(), highest_offset, best);
  return best.grids();
}

}  // namespace hf2q::quant
