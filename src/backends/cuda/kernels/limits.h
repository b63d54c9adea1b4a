// The largest shapes that the kernels take, and what they need of scratch.
#pragma once

#include "backends/cuda/kernels/queue.h"
#include "base/arithmetic.h"

namespace hf2q::cuda {

constexpr int kLargestHead = 576;

// With a relative bias.
constexpr int kLargestBiasedHead = 128;

// Shorter pages of codes would not start on a multiple of 16 bytes.
constexpr int kMinCodedPageRows = 8;

constexpr int kLargestSelectionKey = 128;
constexpr int kMaxSelectionHeads = 256;
constexpr int kLargestDeltaKey = 128;
constexpr int kMaxExperts = 1024;
constexpr int kMaxChoices = 32;
constexpr int kMaxExpertGroups = 32;
constexpr int kMaxStreams = 5;  // the mixing matrix has a lane for each entry

// Whether the channels that the steps tie together fit in one block. It reads only their sizes,
// and is told whether there is a gate or an addend.
bool fits_in_a_block(const RowSteps& steps, bool has_operand);

// A launch that uses Partials has no more blocks than this for each SM.
constexpr int kPartialBlocksPerSm = 4;
constexpr int kPartialFloatsPerBlock = 128 * 136;

// Of the narrowed x that one GEMV keeps in Partials.
constexpr int kMaxStagedBytes = 2 << 20;

constexpr int kMaxHeadsForOneToken = 16;  // in a block of attention

// What such a block leaves of each query if it has only a share of the keys; see
// attention_splits.cuh.
constexpr int split_floats(int value_dim) { return value_dim + 8; }

}  // namespace hf2q::cuda
