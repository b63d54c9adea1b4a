// Checkpoint tensors whose axes a GGUF orders otherwise.
#pragma once

#include <span>

#include "convert/source/source_tensor.h"
#include "models/description.h"

namespace hf2q {

// A view whose first value is the tensor's at `offset`, and whose axes step by the strides.
SourceTensorPtr strided(SourceTensorPtr tensor, Shape shape, Shape strides, int64_t offset);

// The tensor as the first rearrangement that fits it has it, or else unchanged.
SourceTensorPtr rearranged(SourceTensorPtr tensor, std::span<const Rearrangement> rearrangements);

}  // namespace hf2q
