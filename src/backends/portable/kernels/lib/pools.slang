// Paged rows. A `place` is where a row lies in its pool, and is negative if it has no page.
#pragma once
#include "views.slang"

extension Pool {
  bool exists() { return data != nullptr; }

  int locate(int chunk, int row) {
    const int page = pages[origins[chunk] + (row >> page_shift)];
    return page * (1 << page_shift) + (row & ((1 << page_shift) - 1));
  }

  // The token at `index` sees the rows from the first of these up to the second.
  int first_visible(int index) { return max(visible_end(index) - window, 0); }
  int visible_end(int index) { return (index + 1) / tokens_per_row; }

  // The rest take the pool's `bits` again, so that a kernel can be compiled for one width.
  Ptr<uint8_t> codes(int place, int bits) {
    const int row_bytes = width * bits / 8;
    if (bits >= 16) return data + int64_t(place) * row_bytes;
    return page_of(place, bits) + (place & ((1 << page_shift) - 1)) * row_bytes;
  }

  Ptr<uint8_t> scales(int place, int bits) {
    const int before =
        (width * bits / 8 << page_shift) + (place & ((1 << page_shift) - 1)) * width / 16;
    return page_of(place, bits) + before;
  }

  Ptr<uint8_t> page_of(int place, int bits) {
    return data + int64_t(place >> page_shift) * (width * bits / 8 + width / 16 << page_shift);
  }

  // Eight channels from a multiple of 8, as f16. Without a place, they are zero.
  uint4 load_octet(int place, int channel, int bits) {
    if (place < 0) return 0;
    const Ptr<uint8_t> start = codes(place, bits) + channel * bits / 8;
    if (bits == 16) return load_aligned(start);
    const float scale = load_half(scales(place, bits) + channel / 32 * 2);
    if (bits == 8) {
      const uint2 words = load_aligned_pair(start);
      return pack_octet(scale * (unpack_bytes(words.x) - 128),
                        scale * (unpack_bytes(words.y) - 128));
    }
    const uint word = *cast<uint>(start);
    const float4 even = scale * (unpack_bytes(word & 0x0F0F0F0F) - 8);
    const float4 odd = scale * (unpack_bytes(word >> 4 & 0x0F0F0F0F) - 8);
    return pack_octet(float4(even.x, odd.x, even.y, odd.y), float4(even.z, odd.z, even.w, odd.w));
  }
}
