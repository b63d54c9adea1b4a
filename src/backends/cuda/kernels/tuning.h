// Sizes that change only speed. They were chosen on an H200.
#pragma once

#include "backends/gpu/launches/matmul.h"

namespace hf2q::cuda {

// The share of on-chip memory, in percent, that is shared memory and not L1. Two kernels can use a
// SM together only if they agree on it.
constexpr int kSharedMemoryShare = 70;

// The most that a block can take of that share, and still leave room for a small kernel.
constexpr int kOverlappingSharedBytes = 160 << 10;

// What is read more than once costs a device with more SMs less time.
constexpr gpu::Thresholds thresholds_for(int sm_count) {
  return {.max_gemv_rows = 64,
          .max_restreamed_weights = int64_t{sm_count} * 200'000,
          .max_few_slot_weights = int64_t{sm_count} * 800'000,
          .max_repeated_expert_bytes = int64_t{sm_count} * 800'000};
}

// The bytes of weights that an SM keeps on their way, in a matmul that is bound by memory.
constexpr int kWeightBytesInFlight = 44 << 10;

// What one more wave of a GEMV's blocks costs, in the bytes of 4-bit weights that an SM could read.
constexpr int kGemvWaveCost = 300'000;

// With more tokens than this, a kernel before the GEMV narrows x once for all blocks.
constexpr int kMaxUnstagedTokens = 2;

// From this many columns on, the blocks of a GEMV with very few rows share out its columns.
constexpr int kMinThinColumns = 4096;

// How far each warp of a GEMM for many tokens asks L2 to run ahead of it, in steps.
constexpr int kGemmLeadSteps = 2;

// From this many columns on, a large GEMM takes 256 rows a block, not 128.
constexpr int kTallBlockColumns = 2048;

// Blocks share the columns of a sum only if that saves more than the time of this many steps.
constexpr int kJoinSteps = 2;

// How many blocks attention aims for when it splits a context.
constexpr int kAttentionBlocksPerSm = 2;

// Attention splits a context among blocks only if it has more tiles of keys than this.
constexpr int kUnsplitKeyTiles = 2;

constexpr int kMaxAttentionSplits = 64;

// With no more tiles than this, latency counts most: each may have a block to itself, and a lone
// sequence's are asked of L2 before the query is ready.
constexpr int kFewKeyTiles = 17;

// The tokens of a draft read a window's keys together only if it has this many.
constexpr int kMinSharedWindow = 256;

}  // namespace hf2q::cuda
