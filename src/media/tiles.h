// A picture as a tower with one input size sees it: in square tiles, and then once more as a whole,
// shrunk to the size of one. This is Idefics3's image splitting.
#pragma once

#include <vector>

#include "media/patches.h"

namespace hf2q {

// Any picture is scaled to this many tiles on its longer side: as many as a square one can have
// within the layout's bound.
int tiles_on_longer_side(const PatchLayout& layout);

ImageSize tile_grid(ImageSize picture, const PatchLayout& layout);

// The tiles row by row, and then the overview. A single tile is its own overview.
std::vector<RgbImage> cut_into_tiles(RgbImage picture, ImageSize tiles, const PatchLayout& layout);

}  // namespace hf2q
