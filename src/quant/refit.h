// Error feedback fixes each scale and code before it knows how the later columns will be rounded.
// Once they are, each stored field in turn can be fitted to the row's output, with the others held.
#pragma once

#include <cstddef>
#include <span>

#include "quant/dtype.h"

namespace hf2q {

// For a type that takes feedback. `bytes` and `pulls` hold any number of rows of `width` columns,
// which is at most kLongestFeedback. A row's pulls are those columns of e H, where e is the error
// of the whole row and H the covariance of its input. `covariance` is the part of H for these
// columns. No row's cost, e H e^T, rises.
void refit(DType type, std::span<std::byte> bytes, std::span<const float> pulls,
           std::span<const float> covariance, int width);

}  // namespace hf2q
