// Products of block weights and byte activations. A span of a few weight rows is unpacked into a
// panel on the stack, and every token is run against it. Each lane is an output, so there are no
// sums across lanes, and one loop serves any number of tokens.
#pragma once

#include "backends/cpu/kernels/formats.h"

namespace hf2q::cpu::HF2Q_SET {

constexpr int kPanelRows = kByteTileVectors * kLanes;

using BytePanel = WeightGroup[kByteTileVectors][kSpanGroups];
using PanelSums = Floats[kByteTileVectors];

HF2Q_INLINE void copy(const PanelSums& from, PanelSums& to) {
  HF2Q_UNROLL
  for (int v = 0; v < kByteTileVectors; ++v) to[v] = from[v];
}

// Adds one part of group g, for a tile of tokens.
template <Coding kCoding, int kTokens>
HF2Q_INLINE void add_group_part(const BytePanel& panel, int g, int part,
                                const ByteSpan* const* tokens, PanelSums* sums) {
  constexpr int kWords = 8 / kCoding.parts;
  const auto negated_sum = [&](int t) {
    const ByteGroup& x = tokens[t]->groups[g];
    return splat(kCoding.parts == 1 ? x.negated_sum : x.negated_half_sums[part]);
  };

  const Words* codes[kByteTileVectors];
  const int8_t* bytes[kTokens];
  Ints dots[kTokens][kByteTileVectors];
  HF2Q_UNROLL
  for (int v = 0; v < kByteTileVectors; ++v) {
    codes[v] = panel[v][g].codes + part * kWords;
    HF2Q_UNROLL
    for (int t = 0; t < kTokens; ++t) {
      bytes[t] = tokens[t]->groups[g].codes + part * 4 * kWords;
      dots[t][v] = negated_sum(t) * kCoding.zero;
    }
  }
  add_dot_products<kCoding.bits, kWords>(dots, codes, bytes);

  HF2Q_UNROLL
  for (int t = 0; t < kTokens; ++t) {
    HF2Q_UNROLL
    for (int v = 0; v < kByteTileVectors; ++v) {
      const WeightGroup& group = panel[v][g];
      Floats product = to_floats(dots[t][v]) * group.scales[part];
      if constexpr (kCoding.has_minimums) {
        product = multiply_add(to_floats(negated_sum(t)), group.minimums[part], product);
      }
      sums[t][v] = multiply_add(product, splat(tokens[t]->groups[g].scale), sums[t][v]);
    }
  }
}

template <Coding kCoding, int kTokens>
HF2Q_INLINE void add_tile(const BytePanel& panel, int group_count, const ByteSpan* spans,
                          const int32_t* token_rows, PanelSums* sums, Prefetcher& prefetcher) {
  const ByteSpan* tokens[kTokens];
  PanelSums in_registers[kTokens];
  HF2Q_UNROLL
  for (int t = 0; t < kTokens; ++t) {
    tokens[t] = spans + token_rows[t];
    copy(sums[t], in_registers[t]);
  }
  for (int g = 0; g < group_count; ++g) {
    prefetcher.request<(kLanes / 4) * (kTokens + 5) / 5>();
    HF2Q_UNROLL
    for (int part = 0; part < kCoding.parts; ++part) {
      add_group_part<kCoding, kTokens>(panel, g, part, tokens, in_registers);
    }
  }
  HF2Q_UNROLL
  for (int t = 0; t < kTokens; ++t) copy(in_registers[t], sums[t]);
}

template <Coding kCoding>
[[gnu::noinline, gnu::flatten]] Prefetcher add_panel(const BytePanel& panel, int group_count,
                                                     const ByteSpan* spans,
                                                     const int32_t* token_rows, int token_count,
                                                     PanelSums* __restrict sums,
                                                     Prefetcher prefetcher) {
  for_each_tile<kByteTileTokens>(token_count, [&]<int kTokens>(int first) {
    add_tile<kCoding, kTokens>(panel, group_count, spans, token_rows + first, sums + first,
                               prefetcher);
  });
  return prefetcher;
}

template <typename Block>
[[gnu::noinline, gnu::flatten]] Prefetcher unpack_panel(LaneRows rows, int first_group,
                                                        int group_count,
                                                        BytePanel& __restrict panel,
                                                        Prefetcher prefetcher) {
  constexpr int kBlockGroups = Block::kValues / kGroupSize;
  for (int v = 0; v < kByteTileVectors; ++v) {
    size_t offset = first_group / kBlockGroups * sizeof(Block);
    for (int g = 0; g < group_count; g += kBlockGroups, offset += sizeof(Block)) {
      Format<Block>::unpack({rows + v * kLanes, offset, prefetcher}, &panel[v][g]);
      if (kBlockGroups == kSpanGroups) break;
    }
    for (int g = 0; g < group_count; ++g) arrange_codes(panel[v][g].codes);
  }
  return prefetcher;
}

// What is read after the rows before `end`.
HF2Q_INLINE const std::byte* after_row(const WeightRows& weights, int end) {
  return end < weights.rows ? weights.data + end * weights.row_bytes : weights.upcoming;
}

// Points at `kCount` weight rows from `first`. The last row stands in for any beyond it.
template <int kCount>
HF2Q_INLINE void point_at_rows(const WeightRows& weights, int first,
                               const std::byte* (&rows)[kCount]) {
  for (int r = 0; r < kCount; ++r) {
    rows[r] = weights.data + min(first + r, weights.rows - 1) * weights.row_bytes;
  }
}

template <typename Block>
void multiply_blocks(const WeightRows& weights, const ProductInput& input,
                     const int32_t* token_rows, int token_count, Array out) {
  const int groups = weights.columns / kGroupSize;
  // While it works on a span, it asks for that share of the next panel's rows. The first span
  // shows how many requests there is room for.
  const int share = kPanelRows * sizeof(Block) * (min(kSpanSize, weights.columns) / Block::kValues);
  int requests = share / kCacheLine + 1;
  BytePanel panel;
  PanelSums sums[kMaxProductTokens];
  for (int first_row = 0; first_row < weights.rows; first_row += kPanelRows) {
    const std::byte* rows[kPanelRows];
    point_at_rows(weights, first_row, rows);
    __builtin_memset(sums, 0, token_count * sizeof(PanelSums));
    for (int g = 0; g < groups; g += kSpanGroups) {
      const int group_count = min(kSpanGroups, groups - g);
      const ByteSpan* spans = input.spans + g / kSpanGroups * input.span_stride;
      Prefetcher prefetcher(after_row(weights, first_row + kPanelRows), g / kSpanGroups * share,
                            share, requests);
      prefetcher = unpack_panel<Block>(rows, g, group_count, panel, prefetcher);
      prefetcher = add_panel<Format<Block>::kCoding>(panel, group_count, spans, token_rows,
                                                     token_count, sums, prefetcher);
      if (g == 0) requests = prefetcher.requests();
    }
    for (int t = 0; t < token_count; ++t) {
      for_each_vector(min(kPanelRows, weights.rows - first_row), [&](int r, int lanes) {
        store(out.row(t) + first_row + r, sums[t][r / kLanes], lanes);
      });
    }
  }
}

}  // namespace hf2q::cpu::HF2Q_SET
