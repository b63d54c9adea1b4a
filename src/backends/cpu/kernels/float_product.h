// Products with rows of F32, F16 or BF16, which may be weights, keys or values. A piece of a block
// of rows is widened into a panel on the stack, with an output in each lane.
#pragma once

#include "backends/cpu/kernels/vector.h"

namespace hf2q::cpu::HF2Q_SET {

constexpr int kBlockVectors = kBlockRows / kLanes;
constexpr int kPanelDepth = 64;

// What one input channel adds to each of kBlockRows outputs.
using PanelLine = Floats[kBlockVectors];

template <int kTokens>
HF2Q_INLINE void add_float_tile(const PanelLine* panel, int depth, int first_vector,
                                const float* const* inputs, int first_channel, Array out) {
  Floats sums[kTokens][kFloatTileVectors];
  const auto for_each_sum = [&](auto body) __attribute__((always_inline)) {
    HF2Q_UNROLL
    for (int t = 0; t < kTokens; ++t) {
      HF2Q_UNROLL
      for (int v = 0; v < kFloatTileVectors; ++v) body(sums[t][v], t, first_vector + v);
    }
  };
  for_each_sum([&](Floats& sum, int t, int v) { sum = load(out.row(t) + v * kLanes); });
  for (int64_t d = 0; d < depth; ++d) {
    for_each_sum([&](Floats& sum, int t, int v) {
      sum = multiply_add(splat((inputs[t] + first_channel)[d]), panel[d][v], sum);
    });
  }
  for_each_sum([&](Floats& sum, int t, int v) { store(out.row(t) + v * kLanes, sum); });
}

// out[t] += the sum over d of inputs[t][first_channel + d] * panel[d].
[[gnu::noinline, gnu::flatten]] inline void add_float_panel(const PanelLine* panel, int depth,
                                                            const float* const* inputs,
                                                            int first_channel, int count,
                                                            Array out) {
  for_each_tile<kFloatTileTokens>(count, [&]<int kTokens>(int first) {
    for (int v = 0; v < kBlockVectors; v += kFloatTileVectors) {
      add_float_tile<kTokens>(panel, depth, v, inputs + first, first_channel,
                              {out.row(first), out.stride});
    }
  });
}

template <DType kType>
constexpr int kValueBytes = kType == DType::kF32 ? 4 : 2;

// Turns 32 bytes of each row of a block into lines of a panel.
template <DType kType>
HF2Q_INLINE void transpose_piece(LaneRows rows, size_t offset, PanelLine* __restrict lines) {
  for (int v = 0; v < kBlockVectors; ++v) {
    Words words[8];
    load_transposed<8>(rows + v * kLanes, offset, words);
    HF2Q_UNROLL
    for (int k = 0; k < 8; ++k) {
      if constexpr (kType == DType::kF32) {
        lines[k][v] = as<Floats>(words[k]);
      } else if constexpr (kType == DType::kF16) {
        lines[2 * k][v] = widen_low_halves(words[k]);
        lines[2 * k + 1][v] = widen_low_halves(words[k] >> 16);
      } else {
        lines[2 * k][v] = as<Floats>(words[k] << 16);
        lines[2 * k + 1][v] = as<Floats>(words[k] & 0xFFFF0000);
      }
    }
  }
}

// For the end of rows that stop short of 32 bytes, where reading on might leave the mapping.
template <DType kType>
[[gnu::noinline]] void transpose_short_piece(LaneRows rows, size_t offset, size_t size,
                                             PanelLine* lines) {
  std::byte copies[kBlockRows][32] = {};
  const std::byte* copied_rows[kBlockRows];
  for (int r = 0; r < kBlockRows; ++r) {
    __builtin_memcpy(copies[r], rows[r] + offset, size);
    copied_rows[r] = copies[r];
  }
  transpose_piece<kType>(copied_rows, 0, lines);
}

template <DType kType>
void score_typed_rows(const RowBlock& block, const float* const* inputs, int count, float* scores) {
  constexpr int kPieceDepth = 32 / kValueBytes<kType>;
  Prefetcher prefetcher(block.upcoming);
  PanelLine panel[kPanelDepth];
  __builtin_memset(scores, 0, count * sizeof(PanelLine));
  for (int first = 0; first < block.width; first += kPanelDepth) {
    const int depth = min(kPanelDepth, block.width - first);
    for (int d = 0; d < depth; d += kPieceDepth) {
      const size_t offset = size_t{kValueBytes<kType>} * (first + d);
      prefetcher.advance(kBlockRows * 32);
      if (d + kPieceDepth <= depth) {
        transpose_piece<kType>(block.rows, offset, panel + d);
      } else {
        transpose_short_piece<kType>(block.rows, offset, (depth - d) * kValueBytes<kType>,
                                     panel + d);
      }
    }
    add_float_panel(panel, depth, inputs, first, count, {scores, kBlockRows});
  }
}

inline void score_rows(const RowBlock& block, const float* const* inputs, int count, float* scores) {
  switch (block.type) {
    case DType::kF32: return score_typed_rows<DType::kF32>(block, inputs, count, scores);
    case DType::kF16: return score_typed_rows<DType::kF16>(block, inputs, count, scores);
    default: return score_typed_rows<DType::kBF16>(block, inputs, count, scores);
  }
}

}  // namespace hf2q::cpu::HF2Q_SET
