// The weights of GPTQ and AWQ checkpoints, which are step * (code - zero point). Their arrays are
// transposed, so each matrix's are in memory while threads are reading it.
#pragma once

#include "convert/source/quantization_scheme.h"
#include "convert/source/source_tensor.h"

namespace hf2q {

struct GptqArrays {
  StoredArray codes;  // I32: GPTQ's are [columns * bits / 32, rows], AWQ's [columns, rows / 8]
  StoredArray zero_points;  // I32 [groups, rows * bits / 32]
  StoredArray steps;        // [groups, rows]
};

// `order` is the checkpoint's `g_idx`, or null. Arrays that do not fit are an InputError.
SourceTensorPtr gptq_tensor(GptqArrays arrays, const StoredArray* order,
                            const QuantizationScheme& scheme);

}  // namespace hf2q
