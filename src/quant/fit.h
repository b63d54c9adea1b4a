// Choosing the fields of blocks: the encoder of every integer format.
#pragma once

#include <span>

#include "quant/scheme.h"

namespace hf2q::quant {

// Fits as many blocks as `values` holds, which is at most kLanes groups. A block's fields depend
// only on its own values.
void fit_blocks(const Scheme& scheme, std::span<const float> values, std::span<Fields> blocks);

}  // namespace hf2q::quant
