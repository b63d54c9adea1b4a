// Keys and values as codes (see graph/kv_compression.h).
//
// A page holds its codes [rows, channels], then its scales [blocks, rows]. Codes are stored as
// their distance from the lowest. With 4 bits, a word has its even channels in its low half and its
// odd ones in its high half, so that one mask gives a pair of neighbours.
#pragma once

#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {

constexpr int kCodeBlock = 32;

// Where the codes and the scale of one channel lie, for any row of a pool.
class CodedChannel {
 public:
  __device__ CodedChannel(const KvPool& shape, const std::byte* pool, uint32_t channel)
      : page_shift_(shape.page_shift),
        row_bytes_(static_cast<uint32_t>(shape.width * shape.bits) / 8),
        page_scale_bytes_(2 * (static_cast<uint32_t>(shape.width) / kCodeBlock) << page_shift_),
        codes_(pool + channel * shape.bits / 8),
        scales_(pool + ((row_bytes_ + 2 * (channel / kCodeBlock)) << page_shift_)) {}

  __device__ const std::byte* codes(uint32_t place) const {
    return codes_ + uint64_t{place} * row_bytes_ +
           uint64_t{place >> page_shift_} * page_scale_bytes_;
  }

  // Of this channel's block, or of one that many blocks later.
  __device__ const half* scale(uint32_t place, uint32_t blocks = 0) const {
    const uint32_t page_bytes = (row_bytes_ << page_shift_) + page_scale_bytes_;
    const uint32_t within = (blocks << page_shift_) + (place & ((1U << page_shift_) - 1));
    return reinterpret_cast<const half*>(scales_ + uint64_t{place >> page_shift_} * page_bytes) +
           within;
  }

 private:
  uint32_t page_shift_;
  uint32_t row_bytes_;  // of codes
  uint32_t page_scale_bytes_;
  const std::byte* codes_;
  const std::byte* scales_;
};

// A warp stores one block, of which each lane has a channel.
__device__ inline void store_codes(const KvPool& pool, int row, int channel, float value) {
  const float lowest = -(1 << (pool.bits - 1));
  // Magnitudes compare as integers, where NaN is the largest. The sign goes last, to break ties.
  const uint32_t bits = __float_as_uint(value);
  const uint32_t furthest = __reduce_max_sync(kAllLanes, __funnelshift_l(bits, bits, 1));
  const half scale =
      __float2half_rn(__fdividef(__uint_as_float(__funnelshift_r(furthest, furthest, 1)), lowest));
  const float inverse = __half2float(scale) == 0 ? 0 : 1 / __half2float(scale);
  const float step = fminf(fmaxf(rintf(value * inverse), lowest), -lowest - 1);
  const auto code = static_cast<uint32_t>(step - lowest);

  const CodedChannel coded(pool, pool.data, channel);
  if (lane_index() == 0) *const_cast<half*>(coded.scale(row)) = scale;
  auto* place = const_cast<std::byte*>(coded.codes(row));
  if (pool.bits == 8) {
    *place = static_cast<std::byte>(code);
  } else {
    const uint32_t word = warp_reduce<8>(code << (channel % 8 / 2 * 4 + channel % 2 * 16), Sum());
    if (channel % 8 == 0) *reinterpret_cast<uint32_t*>(place) = word;
  }
}

// The halves with these bits and a code below them are 1024 + the code.
constexpr uint32_t kCodeCarrier = 0x64006400;

__device__ inline uint32_t scaled_codes(uint32_t carried, float zero_code, half2 scale) {
  return as_word(__hmul2(__hsub2(as_pair(carried), __float2half2_rn(1024 + zero_code)), scale));
}

// Eight channels as halves.
__device__ inline uint4 dequantize_bytes(uint2 codes, half2 scale) {
  const auto pair = [&](uint32_t word, uint32_t selector) {
    return scaled_codes(__byte_perm(word, kCodeCarrier, selector), 128, scale);
  };
  return {pair(codes.x, 0x5150), pair(codes.x, 0x5352), pair(codes.y, 0x5150),
          pair(codes.y, 0x5352)};
}

__device__ inline uint4 dequantize_nibbles(uint32_t codes, half2 scale) {
  const auto pair = [&](int i) {
    return scaled_codes((codes >> 4 * i & 0x000F000F) | kCodeCarrier, 8, scale);
  };
  return {pair(0), pair(1), pair(2), pair(3)};
}

// The first or the second eight of the 16 channels whose codes `codes` starts with.
template <int kBits>
__device__ uint4 dequantize_octet(uint4 codes, bool second, half2 scale) {
  if constexpr (kBits == 4) return dequantize_nibbles(second ? codes.y : codes.x, scale);
  return dequantize_bytes({second ? codes.z : codes.x, second ? codes.w : codes.y}, scale);
}

}  // namespace hf2q::cuda
