#include "quant/fit.h"

#include <cmath>

#include "quant/grid_search.h"
#include "quant/half.h"

namespace hf2q::quant {
namespace {

float clamp(float value, float low, float high) { return std::min(high, std::max(low, value)); }

// The nearest f16 but zero, since the multiples of a unit that is too large are still of use.
float storable_unit(float scale) {
  return scale == 0 ? 0 : nearest_f16(std::copysign(std::max(std::abs(scale), 0x1p-24F), scale));
}

Grids search_grids(const Tile& tile, const Scheme& scheme) {
  return scheme.has_min ? search_steps_and_offsets(tile, scheme) : search_steps(tile, scheme);
}

// The offset that goes with a rounded step: the grid stretches about its middle, where most values
// are.
float offset_for(float step, const Scheme& scheme, const Grids& ideal, int lane) {
  const float middle_level = scheme.has_min ? static_cast<float>(scheme.levels.highest) / 2 : 0;
  return ideal.offset[lane] - (step - ideal.step[lane]) * middle_level;
}

StoredGrids store_lone_groups(const Scheme& scheme, const Grids& ideal) {
  StoredGrids stored;
  for (int lane = 0; lane < kLanes; ++lane) {
    // An offset is the lowest point of its grid, so a vanished step would strand the values there.
    stored.units.step[lane] = (scheme.has_min ? storable_unit : nearest_f16)(ideal.step[lane]);
    stored.units.offset[lane] =
        -nearest_f16(offset_for(stored.units.step[lane], scheme, ideal, lane));
  }
  stored.multiples.step.fill(1);
  stored.multiples.offset.fill(-1);
  return stored;
}

// In each block, the units that give its largest step and offset the largest multiples.
Grids choose_units(const Scheme& scheme, const Grids& ideal) {
  const auto highest = static_cast<float>(scheme.largest_group_scale);
  const float farthest = scheme.has_min ? highest : static_cast<float>(scheme.lowest_group_scale());
  Grids units;
  for (int first = 0; first < kLanes; first += scheme.groups) {
    float step = 0;
    float offset = 0;
    for (int lane = first; lane < first + scheme.groups; ++lane) {
      step = std::abs(ideal.step[lane]) > std::abs(step) ? ideal.step[lane] : step;
      offset = std::min(offset, ideal.offset[lane]);
    }
    std::fill_n(&units.step[first], scheme.groups, storable_unit(step / farthest));
    std::fill_n(&units.offset[first], scheme.groups, storable_unit(offset / highest));
  }
  return units;
}

// Tries the multiples around each group's ideal ones.
Grids choose_multiples(const Tile& tile, const Scheme& scheme, const Grids& ideal,
                       const Grids& units) {
  const auto lowest = static_cast<float>(scheme.lowest_group_scale());
  const auto highest = static_cast<float>(scheme.largest_group_scale);
  const int offset_reach = scheme.has_min ? 1 : 0;
  Grids per_unit;
  for (int lane = 0; lane < kLanes; ++lane) {
    per_unit.step[lane] = divide_or_zero(1, units.step[lane]);
    per_unit.offset[lane] = divide_or_zero(1, units.offset[lane]);
  }

  BestGrids best;
  StoredGrids tried = {.units = units};
  for (int stretch = -1; stretch <= 1; ++stretch) {
    for (int shift = -offset_reach; shift <= offset_reach; ++shift) {
#pragma GCC unroll 1
      for (int lane = 0; lane < kLanes; ++lane) {
        const float steps = ideal.step[lane] * per_unit.step[lane] + static_cast<float>(stretch);
        tried.multiples.step[lane] = round_to_integer(clamp(steps, lowest, highest));
        const float offset =
            offset_for(tried.multiples.step[lane] * units.step[lane], scheme, ideal, lane);
        const float offsets = offset * per_unit.offset[lane] + static_cast<float>(shift);
        tried.multiples.offset[lane] = round_to_integer(clamp(offsets, 0, highest));
      }
      best.offer(tried.multiples, try_grids(tile, tried.grids()).error);
    }
  }
  return best.grids();
}

// Moves each block's two units to their least-squares optimum, where the error falls even after
// they are rounded to f16.
void refine_units(const Tile& tile, const Scheme& scheme, StoredGrids& stored) {
  const Trial trial = try_grids(tile, stored.grids());
  for (int first = 0; first < kLanes; first += scheme.groups) {
    // Moving the units by (x, y) adds xx*x^2 + 2*xy*x*y + yy*y^2 - 2*(rx*x + ry*y) to the error.
    double xx = 0, xy = 0, yy = 0, rx = 0, ry = 0;
    for (int lane = first; lane < first + scheme.groups; ++lane) {
      const double steps = stored.multiples.step[lane];
      const double offsets = stored.multiples.offset[lane];
      const double weight = tile.group_weights[lane];
      xx += weight * steps * steps * trial.level_squared[lane];
      xy += weight * steps * offsets * trial.level[lane];
      yy += weight * offsets * offsets * tile.group_size;
      rx += weight * steps * trial.residual_level[lane];
      ry += weight * offsets * trial.residual[lane];
    }
    if (xx == 0) continue;
    const float old_step = stored.units.step[first];
    const float old_offset = stored.units.offset[first];
    const double determinant = xx * yy - xy * xy;
    const double best_y = determinant > 0 ? (xx * ry - xy * rx) / determinant : 0;
    const float offset = nearest_f16(static_cast<float>(old_offset + best_y));
    const double y = offset - old_offset;
    const float step = nearest_f16(static_cast<float>(old_step + (rx - xy * y) / xx));
    const double x = step - old_step;
    if (xx * x * x + 2 * xy * x * y + yy * y * y >= 2 * (rx * x + ry * y)) continue;
    std::fill_n(&stored.units.step[first], scheme.groups, step);
    std::fill_n(&stored.units.offset[first], scheme.groups, offset);
  }
}

StoredGrids store_shared_groups(const Tile& tile, const Scheme& scheme, const Grids& ideal) {
  StoredGrids stored = {.units = choose_units(scheme, ideal)};
  stored.multiples = choose_multiples(tile, scheme, ideal, stored.units);
  refine_units(tile, scheme, stored);
  return stored;
}

}  // namespace

Grids StoredGrids::grids() const {
  Grids product;
  for (int lane = 0; lane < kLanes; ++lane) {
    product.step[lane] = units.step[lane] * multiples.step[lane];
    product.offset[lane] = units.offset[lane] * multiples.offset[lane];
  }
  return product;
}

void StoredGrids::write(int lane, int group, Fields& block) const {
  if (group == 0) {
    block.scale = float_to_f16(units.step[lane]);
    block.min = float_to_f16(-units.offset[lane]);
  }
  block.group_scales[group] = static_cast<int8_t>(multiples.step[lane]);
  block.group_mins[group] = static_cast<int8_t>(multiples.offset[lane]);
}

HF2Q_EVERY_VECTOR_WIDTH void fit_blocks(const Scheme& scheme, const Tile& tile,
                                        std::span<Fields> blocks) {
  const Grids ideal = search_grids(tile, scheme);
  const StoredGrids stored = scheme.groups == 1 ? store_lone_groups(scheme, ideal)
                                                : store_shared_groups(tile, scheme, ideal);
  const int group_size = scheme.group_size;
  LaneCodes codes[kLargestGroup];
  nearest_codes(scheme.levels, stored.grids(), std::span(tile.values, group_size), codes);

  int lane = 0;
  for (Fields& block : blocks) {
    for (int group = 0; group < scheme.groups; ++group, ++lane) {
      stored.write(lane, group, block);
      for (int i = 0; i < group_size; ++i) block.codes[group * group_size + i] = codes[i][lane];
    }
  }
}

HF2Q_EVERY_VECTOR_WIDTH StoredGrids fit_groups(const Scheme& scheme, const Tile& tile,
                                               const Grids& units) {
  const Grids ideal = search_grids(tile, scheme);
  if (scheme.groups == 1) return store_lone_groups(scheme, ideal);
  return {units, choose_multiples(tile, scheme, ideal, units)};
}

}  // namespace hf2q::quant
