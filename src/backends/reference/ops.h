// The definition of each op.
#pragma once

#include "backends/reference/machine.h"

namespace hf2q::reference {

// boundary_ops.cc
void run(const TokenNumber& op, Machine& machine);
void run(const Supplied& op, Machine& machine);
void run(const Emit& op, Machine& machine);
void run(const GatherOutputs& op, Machine& machine);
void run(const AverageRows& op, Machine& machine);
void run(const JoinRows& op, Machine& machine);

// row_ops.cc
void run(const RmsNorm& op, Machine& machine);
void run(const LayerNorm& op, Machine& machine);
void run(const L2Clip& op, Machine& machine);
void run(const Standardize& op, Machine& machine);
void run(const Rope& op, Machine& machine);
void run(const Pick& op, Machine& machine);
void run(const Repeat& op, Machine& machine);
void run(const Concatenate& op, Machine& machine);
void run(const Add& op, Machine& machine);
void run(const Scale& op, Machine& machine);
void run(const SoftCap& op, Machine& machine);
void run(const Clamp& op, Machine& machine);
void run(const KeepLargest& op, Machine& machine);
void run(const PlaceChannels& op, Machine& machine);
void run(const BlockConv& op, Machine& machine);
void run(const Activate& op, Machine& machine);
void run(const GatedActivate& op, Machine& machine);
void run(const Blend& op, Machine& machine);
void run(const Hadamard& op, Machine& machine);
void run(const Round& op, Machine& machine);

// stream_ops.cc
void run(const HyperSplit& op, Machine& machine);
void run(const HyperMerge& op, Machine& machine);
void run(const GatedRead& op, Machine& machine);
void run(const GatedWrite& op, Machine& machine);
void run(const StreamScore& op, Machine& machine);
void run(const DepthAttend& op, Machine& machine);

// matrix_ops.cc
void run(const Embed& op, Machine& machine);
void run(const NgramEmbed& op, Machine& machine);
void run(const Linear& op, Machine& machine);
void run(const Route& op, Machine& machine);
void run(const Experts& op, Machine& machine);

// sequence_ops.cc
void run(const Store& op, Machine& machine);
void run(const Attend& op, Machine& machine);
void run(const SelectRows& op, Machine& machine);
void run(const CausalConv& op, Machine& machine);
void run(const GatedDelta& op, Machine& machine);
void run(const Compress& op, Machine& machine);

}  // namespace hf2q::reference
