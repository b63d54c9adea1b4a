// Sizes that change only speed. They were chosen on an H200.
#pragma once

namespace hf2q::cuda {

// The share of on-chip memory, in percent, that is shared memory and not L1. Two kernels can use a
// processor together only if they agree on it.
constexpr int kSharedMemoryShare = 70;

// The most tokens, and bytes of narrowed x, that a streaming product takes.
constexpr int kStreamingRows = 8;
constexpr int kStreamingBytes = 66 << 10;

// How far each warp of a streaming product asks L2 to run ahead of it.
constexpr int kStreamingLeadBytes = 8 << 10;

// From this many bytes of weights on, a streaming product fills the device. Below it, it leaves
// half to the next kernel.
constexpr int kLongStreamBytes = 100 << 20;

// The same lead for a tiled product, in steps.
constexpr int kTiledLeadSteps = 2;

// From this many columns on, a large tiled product takes 256 rows a block, not 128.
constexpr int kTallBlockColumns = 2048;

// The most blocks that share one sum of a tiled product.
constexpr int kMostProductSplits = 8;

// Attention splits a context among blocks only if it has more tiles of keys than this.
constexpr int kUnsplitKeyTiles = 2;

}  // namespace hf2q::cuda
