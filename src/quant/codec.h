// Between f32 and every stored type but I32. The values must be whole blocks, and `bytes` their
// stored size; it need not be aligned.
#pragma once

#include <cstddef>
#include <span>

#include "quant/dtype.h"

namespace hf2q {

// Defines what stored bytes mean.
void decode(DType type, std::span<const std::byte> bytes, std::span<float> values);

// Chooses the bytes that decode nearest to `values`, which must be finite. With `importance`, they
// are rows of that length, and each column's squared error counts that much. It is not negative,
// and only its ratios matter. The type has an encoder, or is a float.
void encode(DType type, std::span<const float> values, std::span<std::byte> bytes,
            std::span<const float> importance = {});

}  // namespace hf2q
