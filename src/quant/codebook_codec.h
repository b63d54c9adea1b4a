// The IQ2 and IQ3 types.
#pragma once

#include <cstddef>
#include <span>

#include "quant/dtype.h"
#include "quant/feedback.h"

namespace hf2q::quant {

class Descent;

bool has_codebook(DType type);

void decode_codebook_blocks(DType type, std::span<const std::byte> bytes, std::span<float> values);

// As `encode`.
void encode_codebook_blocks(DType type, std::span<const float> values, std::span<std::byte> bytes,
                            std::span<const float> importance);

// As `encode_with_feedback`, for rows of one block.
void encode_codebook_blocks(DType type, std::span<float> values, std::span<std::byte> bytes,
                            const Feedback& feedback);

// As `refit`, for the rows of one descent.
void refit_codebook_blocks(DType type, std::byte* bytes, Descent& descent);

}  // namespace hf2q::quant
