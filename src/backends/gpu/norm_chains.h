// Which row pipelines can share a NormChain.
#pragma once

#include "backends/gpu/launches/rowwise.h"

namespace hf2q::gpu {

// Whether it is only a norm of the whole row, with perhaps an addend and a factor.
bool is_whole_row_norm(const RowSteps& steps);

// Whether `next`, which is such a norm, can go on the end of a chain.
bool can_follow(std::span<const RowSteps> chain, const RowSteps& next);

}  // namespace hf2q::gpu
