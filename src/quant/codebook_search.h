// Choosing the signs and points of IQ2 and IQ3 runs for a given step, one run in each lane.
#pragma once

#include <bit>

#include "quant/codebook_format.h"
#include "quant/tile.h"

namespace hf2q::quant {

// Returns the signs of one lane's run, and writes the magnitudes that its points should have. Where
// the count of negative values must be even, the value that it costs least takes the wrong sign,
// and so a negative magnitude.
int choose_signs(const CodebookFormat& format, const Lanes* values, const Lanes* weights, int lane,
                 Lanes* magnitudes);

// Each lane's least error, with the point that gives it in place of the lowest bits.
Lanes nearest_points(const CodebookFormat& format, const Lanes* magnitudes, const Lanes* weights,
                     const Lanes& steps);

inline int point_in(const CodebookFormat& format, float marked_error) {
  return static_cast<int>(std::bit_cast<uint32_t>(marked_error) & (format.points.size() - 1));
}

}  // namespace hf2q::quant
