// The FP4 types. MXFP4 has 32 values under one power of two, and NVFP4 has 16 under an FP8 scale.
#pragma once

#include <cstddef>
#include <span>

namespace hf2q::quant {

void decode_mxfp4(std::span<const std::byte> bytes, std::span<float> values);

void decode_nvfp4(std::span<const std::byte> bytes, std::span<float> values);

// Values that some MXFP4 block can hold are kept exactly.
void encode_mxfp4(std::span<const float> values, std::span<std::byte> bytes,
                  std::span<const float> importance);

}  // namespace hf2q::quant
