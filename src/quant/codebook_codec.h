// The IQ2 and IQ3 types. All are read, and IQ2_S is written.
#pragma once

#include <cstddef>
#include <span>

#include "quant/dtype.h"

namespace hf2q::quant {

void decode_codebook_blocks(DType type, std::span<const std::byte> bytes, std::span<float> values);

// `importance` is as for `encode`.
void encode_iq2_s(std::span<const float> values, std::span<const float> importance,
                  std::span<std::byte> bytes);

}  // namespace hf2q::quant
