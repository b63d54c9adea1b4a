// Quantized checkpoints. Each such weight has scales and other arrays beside it, and together they
// read as one tensor, so that nothing later sees a scale.
#pragma once

#include <vector>

#include "convert/source/quantization_scheme.h"
#include "convert/source/source_tensor.h"

namespace hf2q {

struct JoinedTensors {
  SourceTensors tensors;
  bool has_packed = false;  // integers or FP4
};

// One tensor for each weight, under the name `X.weight` however its codes are called. Only
// gpt-oss's `X_blocks` keeps its name, since it is the transpose of that model's `X`. Scales for
// rounding activations are dropped. A weight that lacks its scale, or whose scheme is unknown, is
// an InputError.
JoinedTensors join_scales(const std::vector<StoredArray>& arrays, const QuantizationScheme& scheme);

}  // namespace hf2q
