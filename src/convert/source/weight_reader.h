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

// The grid that all of a weight lies on once it is transformed, with a scale for each of its
// matrices or none.
Grid grid_of(const WeightSource& source, const Shape& shape);

// A batch as stored blocks, if the source is quantized and the output's type holds its grid. Any
// scales of the grid are left out.
bool copy_quantized_rows(const WeightSource& source, const Tensor& output, const RowBatch& batch,
                         std::span<std::byte> blocks);

// A value that is not finite, or that the type cannot hold, is an InputError.
void check_range(std::string_view tensor, std::span<const float> values, DType type);

}  // namespace hf2q
