// Values that were quantized elsewhere, as the factors that make them. A type that holds their grid
// stores them with no search and no second rounding.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "quant/dtype.h"

namespace hf2q {

struct GridPoint {
  float level = 0;
  float step = 1;
  float offset = 0;

  float value() const { return step * level + offset; }
};

// Whether it has fewer than 16 bits for each value.
bool is_quantized(DType type);

// The types with blocks of 32 whose levels include these, the smallest first.
std::vector<DType> types_for_integers(int lowest, int highest, bool has_offset);

// The points of each block, or of each group of NVFP4, share a step and an offset, and their levels
// are the type's. Steps and offsets are rounded to what the type stores. F8_E4M3 takes only levels.
void encode_points(DType type, std::span<const GridPoint> points, std::span<std::byte> bytes);

}  // namespace hf2q
