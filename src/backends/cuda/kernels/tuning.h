// Sizes that change only speed. They were chosen on an H200.
#pragma once

#include "backends/gpu/launches/matmul.h"

namespace hf2q::cuda {

// The share of on-chip memory, in percent, that is shared memory and not L1. Two kernels can use a
// SM together only if they agree on it.
constexpr int kSharedMemoryShare = 70;

// The most bytes of narrowed x that a GEMV takes.
constexpr int kGemvBytes = 136 << 10;

constexpr gpu::Thresholds kThresholds = {.max_gemv_rows = 64,
                                         .max_restreamed_weights = 65'000'000,
                                         .sorted_expert_bytes = 128 << 20,
                                         .gemv_pairs_per_expert = 6};

// How far each warp of a GEMV asks L2 to run ahead of it.
constexpr int kGemvLeadBytes = 4 << 10;

// The same lead for a GEMM, in steps.
constexpr int kGemmLeadSteps = 2;

// From this many columns on, a large GEMM takes 256 rows a block, not 128.
constexpr int kTallBlockColumns = 2048;

// The most blocks that share one sum of a GEMM.
constexpr int kMaxMatmulSplits = 8;

// How many blocks attention aims for when it splits a context.
constexpr int kAttentionBlocksPerSm = 2;

// Attention splits a context among blocks only if it has more tiles of keys than this.
constexpr int kUnsplitKeyTiles = 2;

constexpr int kMaxAttentionSplits = 64;

// A kernel of its own joins the splits if one block would wait for memory more often than this.
constexpr int kMaxJoinRounds = 4;

}  // namespace hf2q::cuda
