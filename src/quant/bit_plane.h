// How blocks spread codes over bytes.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hf2q::quant {

// Bits [kShift, kShift + kBits) of every code. A run of kStride bytes holds kStride codes in its
// lowest kBits bits, the next kStride codes in the bits above those, and so on.
template <int kBits, int kStride, int kShift = 0>
struct BitPlane {
  static constexpr int kCodesPerByte = 8 / kBits;
  static constexpr int kMask = (1 << kBits) - 1;

  // The lowest plane sets the codes, and the others add to them.
  template <size_t kBytes>
  static void unpack(const uint8_t (&bytes)[kBytes], uint8_t* __restrict codes) {
    for (size_t run = 0; run < kBytes; run += kStride) {
      for (int slot = 0; slot < kCodesPerByte; ++slot, codes += kStride) {
        for (int j = 0; j < kStride; ++j) {
          const int bits = bytes[run + j] >> (slot * kBits) & kMask;
          codes[j] = kShift == 0 ? bits : codes[j] | bits << kShift;
        }
      }
    }
  }

  // `bytes` must be zero.
  template <size_t kBytes>
  static void pack(const uint8_t* __restrict codes, uint8_t (&bytes)[kBytes]) {
    for (size_t run = 0; run < kBytes; run += kStride) {
      for (int slot = 0; slot < kCodesPerByte; ++slot, codes += kStride) {
        for (int j = 0; j < kStride; ++j) {
          bytes[run + j] |= (codes[j] >> kShift & kMask) << (slot * kBits);
        }
      }
    }
  }
};

}  // namespace hf2q::quant
