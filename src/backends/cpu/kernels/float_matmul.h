// Matmuls with rows of F32, F16, BF16 or FP8, which may be weights, keys or values. A piece of a
// block of rows is upcast into a panel on the stack, with an output in each lane.
#pragma once

#include "backends/cpu/kernels/vector.h"

namespace hf2q::cpu::HF2Q_SET {

constexpr int kBlockVectors = kBlockRows / kLanes;
constexpr int kPanelDepth = 64;

// What one input channel adds to each of kBlockRows outputs.
using PanelLine = Floats[kBlockVectors];

template <int kTokens>
HF2Q_INLINE void add_float_tile(const PanelLine* panel, int depth, int first_vector,
                                const float* const* inputs, int first_channel, Array out,
                                Prefetcher& prefetcher) {
  Floats sums[kTokens][kFloatTileVectors];
  const auto place = [&](int t, int v) { return out.row(t) + (first_vector + v) * kLanes; };
  for_each_cell<kTokens, kFloatTileVectors>([&](int t, int v) { sums[t][v] = load(place(t, v)); });
  for (int64_t d = 0; d < depth; ++d) {
    prefetcher.request<1>();
    for_each_cell<kTokens, kFloatTileVectors>([&](int t, int v) {
      const Floats input = splat((inputs[t] + first_channel)[d]);
      sums[t][v] = multiply_add(input, panel[d][first_vector + v], sums[t][v]);
    });
  }
  for_each_cell<kTokens, kFloatTileVectors>([&](int t, int v) { store(place(t, v), sums[t][v]); });
}

// out[t] += the sum over d of inputs[t][first_channel + d] * panel[d].
[[gnu::noinline, gnu::flatten]] inline Prefetcher add_float_panel(const PanelLine* panel, int depth,
                                                                  const float* const* inputs,
                                                                  int first_channel, int count,
                                                                  Array out,
                                                                  Prefetcher prefetcher) {
  for_each_tile<kFloatTileTokens>(count, [&]<int kTokens>(int first) {
    for (int v = 0; v < kBlockVectors; v += kFloatTileVectors) {
      add_float_tile<kTokens>(panel, depth, v, inputs + first, first_channel,
                              {out.row(first), out.stride}, prefetcher);
    }
  });
  return prefetcher;
}

template <DType kType>
constexpr int kValueBytes = kType == DType::kF32       ? 4
                            : kType == DType::kF8_E4M3 ? 1
                                                       : 2;

// For the block after this one. Upcasting makes a request for each cache line, and each tile makes
// one for each line of a panel.
template <DType kType>
HF2Q_INLINE Prefetcher prefetcher_after(const RowBlock& block, int count) {
  const int size = kBlockRows * block.width * kValueBytes<kType>;
  const int tiles = tile_count<kFloatTileTokens>(count) * (kBlockVectors / kFloatTileVectors);
  return {block.upcoming, 0, size, size / kCacheLine + tiles * block.width};
}

// In an f16's place, the bits stand for a 256th of their value. Only NaN carries into the top bit
// of the exponent.
HF2Q_INLINE Floats upcast_low_e4m3(Words words) {
  const Words magnitude = words & 0x7F;
  return upcast_low_halves((words & 0x80) << 8 | (magnitude | ((magnitude + 1) & 0x80)) << 7) *
         256.0F;
}

// A panel's worth of each row of a block, as stored. Rows of weights often lie a multiple of 4 KiB
// apart and so share a cache set, which makes it quicker to copy them before reading side by side.
template <DType kType>
struct Pieces {
  static constexpr int kBytes = kPanelDepth * kValueBytes<kType>;

  HF2Q_INLINE Pieces(const RowBlock& block, int first, int depth, Prefetcher& prefetcher) {
    for (int r = 0; r < kBlockRows; ++r) {
      prefetcher.request<kBytes / kCacheLine>();
      const std::byte* const from = block.rows[r] + first * kValueBytes<kType>;
      if (depth == kPanelDepth) {
        HF2Q_UNROLL
        for (int i = 0; i < kBytes; i += sizeof(Words)) write(rows[r] + i, read<Words>(from + i));
      } else {
        __builtin_memcpy(rows[r], from, depth * kValueBytes<kType>);
      }
    }
  }

  // Lines beyond `depth` may be filled with anything.
  HF2Q_INLINE void transpose(int depth, PanelLine* __restrict panel) const {
    constexpr int kWordValues = 4 / kValueBytes<kType>;
    for (int v = 0; v < kBlockVectors; ++v) {
      const EvenRows lane_rows(rows[v * kLanes], kBytes);
      for (int d = 0; d < depth; d += 8 * kWordValues) {
        Words words[8];
        load_transposed<8>(lane_rows.at(d * kValueBytes<kType>), words);
        HF2Q_UNROLL
        for (int i = 0; i < 8 * kWordValues; ++i) {
          panel[d + i][v] = value_in(words[i / kWordValues], i % kWordValues);
        }
      }
    }
  }

  HF2Q_INLINE static Floats value_in(Words words, int place) {
    if (kType == DType::kF32) return as<Floats>(words);
    if (kType == DType::kF16) return upcast_low_halves(words >> (16 * place));
    if (kType == DType::kF8_E4M3) return upcast_low_e4m3(words >> (8 * place));
    return as<Floats>(place == 0 ? words << 16 : words & 0xFFFF0000);
  }

  alignas(kCacheLine) std::byte rows[kBlockRows][kBytes];
};

template <DType kType>
void score_typed_rows(const RowBlock& block, const float* const* inputs, int count, float* scores) {
  Prefetcher prefetcher = prefetcher_after<kType>(block, count);
  PanelLine panel[kPanelDepth];
  __builtin_memset(scores, 0, count * sizeof(PanelLine));
  for (int first = 0; first < block.width; first += kPanelDepth) {
    const int depth = min(kPanelDepth, block.width - first);
    Pieces<kType>(block, first, depth, prefetcher).transpose(depth, panel);
    prefetcher =
        add_float_panel(panel, depth, inputs, first, count, {scores, kBlockRows}, prefetcher);
  }
}

inline void score_rows(const RowBlock& block, const float* const* inputs, int count,
                       float* scores) {
  switch (block.type) {
    case DType::kF32: return score_typed_rows<DType::kF32>(block, inputs, count, scores);
    case DType::kF16: return score_typed_rows<DType::kF16>(block, inputs, count, scores);
    case DType::kF8_E4M3: return score_typed_rows<DType::kF8_E4M3>(block, inputs, count, scores);
    default: return score_typed_rows<DType::kBF16>(block, inputs, count, scores);
  }
}

}  // namespace hf2q::cpu::HF2Q_SET
