// A weight's values as the GGUF has them: read from the source, transformed and checked.
#pragma once

#include <span>
#include <string_view>

#include "convert/source/source_model.h"
#include "convert/write/row_batches.h"

namespace hf2q {

// Fills `values` with a batch of the rows of `output`, and checks them for its type.
void read_rows(const WeightSource& source, const Tensor& output, const RowBatch& batch,
               std::span<float> values);

// The same as MXFP4 blocks, if the source holds them so.
bool copy_mxfp4_rows(const WeightSource& source, const Tensor& output, const RowBatch& batch,
                     std::span<std::byte> blocks);

// A value that is not finite, or that the type cannot hold, is an InputError.
void check_range(std::string_view tensor, std::span<const float> values, DType type);

}  // namespace hf2q
