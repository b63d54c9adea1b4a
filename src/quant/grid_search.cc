#include "quant/grid_search.h"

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

// Where the searches start.
struct Starts {
  int steps;
  float clipping;  // how far past its end of the grid the largest value may lie, in levels
  Sweep overhangs;
};

// With equal weights, denser sweeps lower the error by well under 1%. With unequal ones a few
// values decide, which makes the error more jagged, and the largest may not be among them.
Starts starts_for(const Tile& tile) {
  return tile.is_weighted ? Starts{20, 1.2F, {-0.9F, 0.9F, 7}} : Starts{8, 0.7F, {-0.7F, 0.5F, 4}};
}

// How far apart the outermost levels of the code book are.
constexpr float kCodeBookSpacing = 20;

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
  const auto count = static_cast<float>(tile.group_size);
  Trial trial = try_grids(tile, grids);
#pragma GCC unroll 1
  for (int lane = 0; lane < kLanes; ++lane) {
    const float level = trial.level[lane];
    const float level_squared = trial.level_squared[lane];
    const float residual = trial.residual[lane];
    const float residual_level = trial.residual_level[lane];
    // The small term keeps the solution finite when all the values chose one level.
    const float determinant = level_squared * count - level * level + 1e-2F;
    const float free_shift = (level_squared * residual - level * residual_level) / determinant;
    const float shift = std::min(free_shift, highest_offset - grids.offset[lane]);
    const float pull = residual_level - shift * level;
    const float stretch = divide_or_zero(pull, level_squared);
    trial.error[lane] += shift * (shift * count - 2 * residual) - stretch * pull;
    grids.step[lane] = std::max(0.0F, grids.step[lane] + stretch);
    grids.offset[lane] += shift;
  }
  best.offer(grids, trial.error);
}

}  // namespace

HF2Q_EVERY_VECTOR_WIDTH Grids search_steps(const Tile& tile, const Scheme& scheme) {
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

  // Values that were rounded the plain way before find their grid here.
  const Levels& levels = scheme.levels;
  try_position(static_cast<float>(levels.lowest_written()));

  // The largest value goes near either end, more often the low one, which reaches further.
  const auto lowest = static_cast<float>(levels.lowest);
  const auto highest = static_cast<float>(levels.highest);
  const float spacing = levels.code_book != nullptr ? kCodeBookSpacing : 1;
  const Starts starts = starts_for(tile);
  const float outside = starts.clipping * spacing;
  const float inside = 0.9F * spacing + 0.12F * highest;
  for (const Sweep& positions :
       {Sweep{lowest + inside, lowest - outside, starts.steps},
        Sweep{highest - 0.6F * inside, highest + outside, starts.steps / 2}}) {
    for (int i = 0; i < positions.count; ++i) try_position(positions[i]);
  }
  return best.grids();
}

HF2Q_EVERY_VECTOR_WIDTH Grids search_steps_and_offsets(const Tile& tile, const Scheme& scheme) {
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
  const Sweep overhangs = starts_for(tile).overhangs;
  for (int below = 0; below < overhangs.count; ++below) {
    for (int above = 0; above < overhangs.count; ++above)
      try_overhangs(overhangs[below], overhangs[above]);
  }
  return best.grids();
}

}  // namespace hf2q::quant
