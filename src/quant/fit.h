// Choosing the fields of blocks: the encoder of every integer format.
#pragma once

#include <span>

#include "quant/tile.h"

namespace hf2q::quant {

// Grids that a block can store: in each lane, `units` holds the block's f16 scale and negated min,
// and `multiples` holds the group's integers.
struct StoredGrids {
  Grids units;
  Grids multiples;

  Grids grids() const;

  // Sets all but the codes of a group.
  void write(int lane, int group, Fields& block) const;
};

// Fits the blocks whose groups fill the tile's lanes in order. A block's fields depend only on its
// own values.
void fit_blocks(const Scheme& scheme, const Tile& tile, std::span<Fields> blocks);

// Fits groups of different blocks. Where groups share their block's `units`, those stay.
StoredGrids fit_groups(const Scheme& scheme, const Tile& tile, const Grids& units);

}  // namespace hf2q::quant
