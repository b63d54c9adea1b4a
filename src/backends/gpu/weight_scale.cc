#include "backends/gpu/weight_scale.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace hf2q::gpu {
namespace {

constexpr int kPeakExponent = 14;

// Of the finite values of an F32 or BF16 matrix, or 0.
template <typename Bits>
float peak_of(const Matrix& source) {
  constexpr int kShift = 32 - 8 * sizeof(Bits);
  uint32_t peak = 0;
  for (int index = 0; index < source.count(); ++index) {
    const std::span<const std::byte> bytes = {source.row(0, index).data(),
                                              source.rows * source.row_bytes()};
    for (size_t at = 0; at < bytes.size(); at += sizeof(Bits)) {
      Bits bits = 0;
      std::memcpy(&bits, &bytes[at], sizeof bits);
      const uint32_t magnitude = uint32_t{bits} << kShift & 0x7FFFFFFF;
      peak = std::max(peak, magnitude < 0x7F800000 ? magnitude : 0);
    }
  }
  return std::bit_cast<float>(peak);
}

}  // namespace

float scale_for(const Matrix& source) {
  const float peak = source.type() == DType::kF32    ? peak_of<uint32_t>(source)
                     : source.type() == DType::kBF16 ? peak_of<uint16_t>(source)
                                                     : 0;
  return std::isnormal(peak) ? std::ldexp(1.0F, std::min(kPeakExponent - std::ilogb(peak), 100))
                             : 1;
}

}  // namespace hf2q::gpu
