// FP8 and FP4 checkpoints. Each such weight has a scale array beside it, and the pair reads as one
// tensor, so that nothing later sees a scale. The arrays' types decide, since configs mislead.
#pragma once

#include <vector>

#include "convert/source/source_tensor.h"

namespace hf2q {

// The rows and columns that share one FP8 scale, where scales are not per row or per tensor.
struct ScaleBlock {
  int64_t rows = 128;
  int64_t columns = 128;
};

// One tensor for each array that is not a scale. Scales for rounding activations are dropped. A
// weight that lacks its scale, or whose scheme is unknown, is an InputError.
SourceTensors join_scales(const std::vector<StoredArray>& arrays, ScaleBlock block);

}  // namespace hf2q
