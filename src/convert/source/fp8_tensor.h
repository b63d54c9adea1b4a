// FP8 weights, whose scales are per block, per row or per matrix.
#pragma once

#include "convert/source/quantization_scheme.h"
#include "convert/source/source_tensor.h"

namespace hf2q {

// Scales whose shape fits none of those are an InputError.
SourceTensorPtr fp8_tensor(const StoredArray& codes, const StoredArray& scales,
                           ScaleBlock configured);

}  // namespace hf2q
