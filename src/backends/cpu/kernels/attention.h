// Attention to a block of keys: their scores, their weights, and the sum of their values.
#pragma once

#include "backends/cpu/kernels/compressed_rows.h"
#include "backends/cpu/kernels/rows.h"

namespace hf2q::cpu::HF2Q_SET {

// How far scores may rise above a softmax's reference before its sums are rescaled. Then that is
// rare, and the branch is predicted.
constexpr float kReferenceSlack = 8;

inline void score_keys(const RowBlock& keys, const float* const* queries, int count,
                       float* scores) {
  if (keys.type == DType::kQ8_0) return score_codes<8>(keys, queries, count, scores);
  if (keys.type == DType::kQ4_0) return score_codes<4>(keys, queries, count, scores);
  score_rows(keys, queries, count, scores);
}

inline void weigh_scores(const BlockScores& block, Softmax* softmaxes, Array sums) {
  Ints visible[kBlockVectors];
  HF2Q_UNROLL
  for (int v = 0; v < kBlockVectors; ++v) {
    const Ints row = lane_numbers() + v * kLanes;
    visible[v] = (row >= block.first_visible) & (row < block.end_visible);
  }
  for (int q = 0; q < block.count; ++q) {
    float* const place = block.scores + q * kBlockRows;
    Softmax& softmax = softmaxes[q];
    Floats scores[kBlockVectors];
    Floats peaks = splat(-kInfinity);
    HF2Q_UNROLL
    for (int v = 0; v < kBlockVectors; ++v) {
      scores[v] = visible[v] ? load(place + v * kLanes) * block.scale : splat(-kInfinity);
      peaks = max(peaks, scores[v]);
    }
    const float peak = max_lanes(peaks);
    if (peak > softmax.reference + kReferenceSlack) {
      const float factor = exp(splat(softmax.reference - peak))[0];
      scale_add(sums.row(q), factor, nullptr, sums.row(q), static_cast<int>(sums.stride));
      softmax = {peak, softmax.total * factor};
    }
    Floats totals{};
    HF2Q_UNROLL
    for (int v = 0; v < kBlockVectors; ++v) {
      const Floats weights = exp(scores[v] - softmax.reference);
      store(place + v * kLanes, weights);
      totals += weights;
    }
    softmax.total += sum_lanes(totals);
  }
}

template <DType kType>
HF2Q_INLINE void upcast_strip(const RowBlock& values, int first, int width,
                              PanelLine* __restrict panel, Prefetcher& prefetcher) {
  for (int r = 0; r < kBlockRows; ++r) {
    prefetcher.request<kBlockRows * kValueBytes<kType> / kCacheLine>();
    HF2Q_UNROLL
    for (int v = 0; v < kBlockVectors; ++v) {
      const int lanes = max(0, min(kLanes, width - v * kLanes));
      const std::byte* from = values.rows[r] + (first + v * kLanes) * kValueBytes<kType>;
      panel[r][v] = kType == DType::kF16 ? load_halves(from, lanes)
                                         : load(reinterpret_cast<const float*>(from), lanes);
    }
  }
}

template <DType kType>
void mix_typed_rows(const RowBlock& values, const float* const* weights, int count, Array sums) {
  Prefetcher prefetcher = prefetcher_after<kType>(values, count);
  PanelLine panel[kBlockRows];
  for (int first = 0; first < values.width; first += kBlockRows) {
    if (first + kBlockRows <= values.width) {
      upcast_strip<kType>(values, first, kBlockRows, panel, prefetcher);
    } else {
      upcast_strip<kType>(values, first, values.width - first, panel, prefetcher);
    }
    prefetcher = add_float_panel(panel, kBlockRows, weights, 0, count,
                                 {sums.data + first, sums.stride}, prefetcher);
  }
}

inline void mix_rows(const RowBlock& values, const float* const* weights, int count, Array sums) {
  if (values.type == DType::kQ8_0) return mix_codes<8>(values, weights, count, sums);
  if (values.type == DType::kQ4_0) return mix_codes<4>(values, weights, count, sums);
  if (values.type == DType::kF16) return mix_typed_rows<DType::kF16>(values, weights, count, sums);
  mix_typed_rows<DType::kF32>(values, weights, count, sums);
}

}  // namespace hf2q::cpu::HF2Q_SET
