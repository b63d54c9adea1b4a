// Matmuls of block weights and byte activations. Each lane is a weight row, and so an output, and
// nothing is summed across lanes. A single token meets each group of weights while it is still in
// registers. For more, a span of a few rows is unpacked into a panel on the stack, and all the
// tokens are run against that. The arithmetic is the same either way.
#pragma once

#include "backends/cpu/kernels/codebook_formats.h"
#include "backends/cpu/kernels/formats.h"
#include "backends/cpu/kernels/ternary_formats.h"

namespace hf2q::cpu::HF2Q_SET {

// sums[t][v] += groups[v] . tokens[t].
template <Coding kCoding, int kTokens, int kVectors>
HF2Q_INLINE void add_groups(const WeightGroup<kCoding>* const (&groups)[kVectors],
                            const ByteGroup* const (&tokens)[kTokens], Floats (*sums)[kVectors]) {
  constexpr int kWords = 8 / kCoding.parts;
  HF2Q_UNROLL
  for (int part = 0; part < kCoding.parts; ++part) {
    const auto negated_sum = [&](int t) {
      return splat(kCoding.parts == 1 ? tokens[t]->negated_sum
                                      : tokens[t]->negated_half_sums[part]);
    };
    const Words* codes[kVectors];
    const int8_t* bytes[kTokens];
    Ints dots[kTokens][kVectors];
    for_each_cell<kTokens, kVectors>([&](int t, int v) {
      codes[v] = groups[v]->codes.words + part * kWords;
      bytes[t] = tokens[t]->codes + part * 4 * kWords;
      dots[t][v] = negated_sum(t) * kCoding.zero;
    });
    add_dot_products<kCoding.bits, kWords>(dots, codes, bytes);
    for_each_cell<kTokens, kVectors>([&](int t, int v) {
      Floats matmul = to_floats(dots[t][v]) * groups[v]->factors[part];
      if constexpr (kCoding.has_minimums) {
        matmul = multiply_add(to_floats(negated_sum(t)), groups[v]->factors[kCoding.parts + part],
                              matmul);
      }
      sums[t][v] = multiply_add(matmul, splat(tokens[t]->scale), sums[t][v]);
    });
  }
}

template <typename Block>
using GroupOf = WeightGroup<Format<Block>::kCoding>;

template <typename Block>
constexpr int kBlockGroups = Block::kValues / kGroupSize;

// The stored size of a group for all the lanes, and the cache lines that it takes.
template <typename Block>
constexpr int kGroupBytes = kLanes * sizeof(Block) / kBlockGroups<Block>;
template <typename Block>
constexpr int kGroupLines = (kGroupBytes<Block> + kCacheLine - 1) / kCacheLine;

// What is read after the rows before `end`.
HF2Q_INLINE const std::byte* after_row(const WeightRows& weights, int end) {
  return end < weights.rows ? weights.data + end * weights.row_bytes : weights.upcoming;
}

// The outputs of the kLanes rows from `first_row`, which must all exist.
template <typename Block>
[[gnu::noinline, gnu::flatten]] Floats multiply_one_token(const WeightRows& weights, int first_row,
                                                          const ByteSpan* spans,
                                                          int64_t span_stride) {
  Prefetcher prefetcher(after_row(weights, first_row + kLanes), 0, kGroupBytes<Block>,
                        kGroupLines<Block>);
  EvenRows blocks(weights.data + first_row * weights.row_bytes, weights.row_bytes);
  Floats sums[1][1] = {};
  for (unsigned first = 0; first < unsigned(weights.columns / kGroupSize);
       first += kBlockGroups<Block>) {
    const ByteGroup* x = spans[first / kSpanGroups * span_stride].groups + first % kSpanGroups;
    Format<Block>::unpack(blocks, [&](int g, GroupOf<Block> group) {
      prefetcher.request<kGroupLines<Block>>();
      arrange_codes(group.codes.words);
      add_groups<Format<Block>::kCoding, 1, 1>({&group}, {x + g}, sums);
      sums[0][0] = settled(sums[0][0]);  // keeps the prefetches spread out
    });
    blocks.advance(sizeof(Block));
  }
  return sums[0][0];
}

constexpr int kPanelRows = kByteTileVectors * kLanes;

// Prefetch requests that a tile makes for each group.
constexpr int kTileRequests = kLanes / 2;

template <typename Group>
using BytePanel = Group[kByteTileVectors][kSpanGroups];
using PanelSums = Floats[kByteTileVectors];

template <typename Block>
[[gnu::noinline, gnu::flatten]] Prefetcher unpack_panel(const std::byte* const* rows,
                                                        int first_group, int group_count,
                                                        BytePanel<GroupOf<Block>>& __restrict panel,
                                                        Prefetcher prefetcher) {
  for (int v = 0; v < kByteTileVectors; ++v) {
    for (int first = 0; first < group_count; first += kBlockGroups<Block>) {
      const ListedRows blocks = {
          rows + v * kLanes, unsigned(first_group + first) / kBlockGroups<Block> * sizeof(Block)};
      Format<Block>::unpack(blocks, [&](int g, GroupOf<Block> group) {
        prefetcher.request<kGroupLines<Block>>();
        arrange_codes(group.codes.words);
        // Vector by vector, or the compiler would build the group in memory and then copy it.
        GroupOf<Block>& stored = panel[v][first + g];
        for_each_cell<1, 8>([&](int, int k) { stored.codes.words[k] = group.codes.words[k]; });
        for_each_cell<1, GroupOf<Block>::kFactors>(
            [&](int, int i) { stored.factors[i] = group.factors[i]; });
      });
    }
  }
  return prefetcher;
}

template <Coding kCoding, int kTokens>
HF2Q_INLINE void add_tile(const BytePanel<WeightGroup<kCoding>>& panel, int group_count,
                          const ByteSpan* spans, const int32_t* token_rows, PanelSums* sums,
                          Prefetcher& prefetcher) {
  constexpr int kVectors = kByteTileVectors;
  const ByteSpan* token_spans[kTokens];
  for_each_cell<kTokens, 1>([&](int t, int) { token_spans[t] = spans + token_rows[t]; });
  for (int g = 0; g < group_count; ++g) {
    prefetcher.request<kTileRequests>();
    const WeightGroup<kCoding>* groups[kVectors];
    const ByteGroup* tokens[kTokens];
    for_each_cell<kTokens, kVectors>([&](int t, int v) {
      groups[v] = &panel[v][g];
      tokens[t] = &token_spans[t]->groups[g];
    });
    add_groups<kCoding>(groups, tokens, sums);
  }
}

template <Coding kCoding>
[[gnu::noinline, gnu::flatten]] Prefetcher add_panel(const BytePanel<WeightGroup<kCoding>>& panel,
                                                     int group_count, const ByteSpan* spans,
                                                     const int32_t* token_rows, int token_count,
                                                     PanelSums* sums, Prefetcher prefetcher) {
  for_each_tile<kByteTileTokens>(token_count, [&]<int kTokens>(int first) {
    add_tile<kCoding, kTokens>(panel, group_count, spans, token_rows + first, sums + first,
                               prefetcher);
  });
  return prefetcher;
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
void multiply_blocks(const WeightRows& weights, const MatmulInput& input, const int32_t* token_rows,
                     int token_count, Array out) {
  int first_row = 0;
  for (; token_count == 1 && first_row + kLanes <= weights.rows; first_row += kLanes) {
    store(out.data + first_row,
          multiply_one_token<Block>(weights, first_row, input.spans + token_rows[0],
                                    input.span_stride));
  }

  // The work on each group fetches its share of the next panel's rows.
  constexpr int kShare = kByteTileVectors * kGroupBytes<Block>;
  const int requests = kByteTileVectors * kGroupLines<Block> +
                       tile_count<kByteTileTokens>(token_count) * kTileRequests;
  const int groups = weights.columns / kGroupSize;
  BytePanel<GroupOf<Block>> panel;
  PanelSums sums[kMaxMatmulTokens];
  for (; first_row < weights.rows; first_row += kPanelRows) {
    const std::byte* rows[kPanelRows];
    point_at_rows(weights, first_row, rows);
    __builtin_memset(sums, 0, token_count * sizeof(PanelSums));
    for (int g = 0; g < groups; g += kSpanGroups) {
      const int group_count = min(kSpanGroups, groups - g);
      const ByteSpan* spans = input.spans + g / kSpanGroups * input.span_stride;
      Prefetcher prefetcher(after_row(weights, first_row + kPanelRows), g * kShare, kShare,
                            requests);
      prefetcher = unpack_panel<Block>(rows, g, group_count, panel, prefetcher);
      add_panel<Format<Block>::kCoding>(panel, group_count, spans, token_rows, token_count, sums,
                                        prefetcher);
    }
    for (int t = 0; t < token_count; ++t) {
      for_each_vector(min(kPanelRows, weights.rows - first_row), [&](int r, int lanes) {
        store(out.row(t) + first_row + r, sums[t][r / kLanes], lanes);
      });
    }
  }
}

}  // namespace hf2q::cpu::HF2Q_SET
