// How a warp that attends for a single token gets 16 keys or values. Each lane copies to shared
// memory just what it will hand to the tensor cores, so it waits for no other's copies.
#pragma once

#include "backends/cuda/kernels/codes.cuh"

namespace hf2q::cuda {

// Of a channel's half or code.
template <int kBits>
__device__ const std::byte* address_of(const KvPool& pool, uint32_t place, int channel) {
  if constexpr (kBits < 16) return CodedChannel(pool, pool.data, channel).codes(place);
  return pool.data + 2 * channel + uint64_t{place} * (2U * pool.width);
}

// A buffer with the slice of 16 keys or values. Lane 4g + t has some strips of channels, each
// within one block of codes, of rows g and g + 8.
template <int kSlice, int kBits>
struct Strips {
  static constexpr int kChannels = std::min(128 / kBits, kSlice / 4);  // of a strip
  static constexpr int kBytes = kChannels * kBits / 8;
  static constexpr int kCount = kSlice / 4 / kChannels;
  static constexpr int kOctets = kSlice / 4 / 8;

  uint32_t start;  // of this lane's first strip
  half scales[2][kCount] = {};

  __device__ static int first_channel(int t, int octet) {
    return (8 * octet / kChannels * 4 + t) * kChannels + 8 * octet % kChannels;
  }
  __device__ uint32_t strip(int lower, int i) const {
    return start + (lower * kCount + i) * kWarp * kBytes;
  }

  // Starts the copies. Lane r has the `place` of row r. The slice starts at channel `first` of a
  // head of `width`, and what lies past that is zero.
  __device__ void load(const KvPool& pool, int place, int head, int width, int first) {
    first += lane_index() % 4 * kChannels;
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      const uint32_t own = __shfl_sync(kAllLanes, place, lane_index() / 4 + 8 * lower);
      const std::byte* row = address_of<kBits>(pool, own, head * width + first);
      const CodedChannel coded(pool, pool.data, head * width + first);
#pragma unroll
      for (int i = 0; i < kCount; ++i) {
        if (first + 4 * i * kChannels >= width) continue;
        copy_async<kBytes>(strip(lower, i), row + 4 * i * kBytes);
        if (kBits < 16) scales[lower][i] = *coded.scale(own, 4 * i * kChannels / kCodeBlock);
      }
    }
  }

  // Eight of the lane's channels, as the left operands of two matmuls.
  __device__ void expand(int octet, uint32_t (&out)[8]) const {
    struct alignas(kBytes) Strip {
      uint32_t words[kBytes / 4];
    };
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      const int i = 8 * octet / kChannels;
      const Strip all = *static_cast<const Strip*>(__cvta_shared_to_generic(strip(lower, i)));
      const uint32_t* words = all.words + 8 * octet % kChannels * kBits / 32;
      const half2 scale = __half2half2(scales[lower][i]);
      const uint4 halves = kBits == 16  ? uint4{words[0], words[1], words[2], words[3]}
                           : kBits == 8 ? dequantize_bytes({words[0], words[1]}, scale)
                                        : dequantize_nibbles(words[0], scale);
      out[lower] = halves.x, out[2 + lower] = halves.y;
      out[4 + lower] = halves.z, out[6 + lower] = halves.w;
    }
  }
};

}  // namespace hf2q::cuda
