// Keys and values as codes (see graph/kv_compression.h). A block is its scale, then its codes. With
// 4 bits, byte i has code i in its low half and code i + 16 in its high half.
#pragma once

#include "backends/cpu/kernels/float_matmul.h"

namespace hf2q::cpu::HF2Q_SET {

constexpr int kScaleBytes = 2;

template <int kBits>
constexpr int kCodedBytes = kScaleBytes + kGroupSize* kBits / 8;

// It is NaN if any value is, so that a fault is not hidden.
HF2Q_INLINE float furthest_from_zero(const float* x) {
  Floats maximum = load(x);
  Floats negated = -maximum;
  Floats zeros{};
  for (int i = 0; i < kGroupSize; i += kLanes) {
    maximum = max(maximum, load(x + i));
    negated = max(negated, -load(x + i));
    zeros += load(x + i) * 0.0F;
  }
  const float up = max_lanes(maximum);
  const float down = max_lanes(negated);
  return (up > down ? up : -down) + sum_lanes(zeros);
}

inline void compress(DType type, const float* x, std::byte* blocks, int width) {
  constexpr int kVectors = kGroupSize / kLanes;
  const bool has_bytes = type == DType::kQ8_0;
  const float lowest_code = has_bytes ? -128 : -8;
  for (const float* const end = x + width; x < end; x += kGroupSize) {
    uint16_t halves[kLanes];
    store_halves(halves, splat(furthest_from_zero(x) / lowest_code));
    const float scale = load_halves(halves)[0];
    const float inverse = scale == 0 ? 0 : 1 / scale;
    Ints codes[kVectors];
    for (int v = 0; v < kVectors; ++v) {
      const Floats steps = max(load(x + v * kLanes) * inverse, splat(lowest_code));
      codes[v] = rounded_part(min(steps, splat(-lowest_code - 1)) + kRounder);
    }
    write(blocks, halves[0]);
    blocks += kScaleBytes;
    for (int v = 0; v < (has_bytes ? kVectors : kVectors / 2); ++v, blocks += kLanes) {
      store_bytes(reinterpret_cast<int8_t*>(blocks),
                  has_bytes ? codes[v] : (codes[v] & 15) | codes[v + kVectors / 2] << 4);
    }
  }
}

// The scale of each row's block that starts `offset` bytes in.
HF2Q_INLINE void load_scales(const RowBlock& block, int offset, float* scales) {
  uint16_t halves[kBlockRows];
  HF2Q_UNROLL
  for (int r = 0; r < kBlockRows; ++r) halves[r] = read<uint16_t>(block.rows[r] + offset);
  for (int r = 0; r < kBlockRows; r += kLanes) store(scales + r, load_halves(halves + r));
}

// For the block after this one. Each group of channels makes `own_requests` while it is upcast.
template <int kBits>
HF2Q_INLINE Prefetcher prefetcher_after_codes(const RowBlock& block, int count, int own_requests) {
  const int groups = block.width / kGroupSize;
  const int tiles = tile_count<kFloatTileTokens>(count) * (kBlockVectors / kFloatTileVectors);
  return {block.upcoming, 0, kBlockRows * groups * kCodedBytes<kBits>,
          groups * (own_requests + tiles * kGroupSize)};
}

// Fills a line for each channel of one block, with a row in each lane.
template <int kBits>
HF2Q_INLINE void transpose_codes(const RowBlock& keys, int offset, PanelLine* __restrict panel,
                                 Prefetcher& prefetcher) {
  constexpr int kWords = kGroupSize * kBits / 32;
  float scales[kBlockRows];
  load_scales(keys, offset, scales);
  for (int v = 0; v < kBlockVectors; ++v) {
    Words words[kWords];
    load_transposed<kWords>(
        ListedRows{keys.rows + v * kLanes, static_cast<size_t>(offset + kScaleBytes)}, words);
    const Floats scale = load(scales + v * kLanes);
    HF2Q_UNROLL
    for (int channel = 0; channel < kGroupSize; ++channel) {
      if (channel % (kGroupSize / kWords) == 0) prefetcher.request<1>();
      const int byte = channel % (4 * kWords);
      const int end_bit = byte % 4 * 8 + (channel / (4 * kWords) + 1) * kBits;
      const Ints codes = as<Ints>(words[byte / 4] << (32 - end_bit)) >> (32 - kBits);
      panel[channel][v] = to_floats(codes) * scale;
    }
  }
}

template <int kBits>
void score_codes(const RowBlock& keys, const float* const* queries, int count, float* scores) {
  Prefetcher prefetcher = prefetcher_after_codes<kBits>(keys, count, kBlockVectors * kBits);
  PanelLine panel[kPanelDepth];
  __builtin_memset(scores, 0, count * sizeof(PanelLine));
  for (int first = 0; first < keys.width; first += kPanelDepth) {
    const int depth = min(kPanelDepth, keys.width - first);
    for (int d = 0; d < depth; d += kGroupSize) {
      transpose_codes<kBits>(keys, (first + d) / kGroupSize * kCodedBytes<kBits>, panel + d,
                             prefetcher);
    }
    prefetcher =
        add_float_panel(panel, depth, queries, first, count, {scores, kBlockRows}, prefetcher);
  }
}

template <int kBits>
HF2Q_INLINE Ints load_codes(const std::byte* codes, int channel) {
  if (kBits == 8) return load_bytes(codes + channel);
  const Ints pairs = load_bytes(codes + channel % 16);
  return channel < 16 ? as<Ints>(as<Words>(pairs) << 28) >> 28 : pairs >> 4;
}

template <int kBits>
void mix_codes(const RowBlock& values, const float* const* weights, int count, Array sums) {
  static_assert(kGroupSize == kBlockRows, "a block's channels fill one line of a panel");
  Prefetcher prefetcher = prefetcher_after_codes<kBits>(values, count, kBlockRows);
  PanelLine panel[kBlockRows];
  float scales[kBlockRows];
  for (int first = 0; first < values.width; first += kGroupSize) {
    const int offset = first / kGroupSize * kCodedBytes<kBits>;
    load_scales(values, offset, scales);
    for (int r = 0; r < kBlockRows; ++r) {
      prefetcher.request<1>();
      const std::byte* const codes = values.rows[r] + offset + kScaleBytes;
      HF2Q_UNROLL
      for (int v = 0; v < kBlockVectors; ++v) {
        panel[r][v] = to_floats(load_codes<kBits>(codes, v * kLanes)) * scales[r];
      }
    }
    prefetcher = add_float_panel(panel, kBlockRows, weights, 0, count,
                                 {sums.data + first, sums.stride}, prefetcher);
  }
}

}  // namespace hf2q::cpu::HF2Q_SET
