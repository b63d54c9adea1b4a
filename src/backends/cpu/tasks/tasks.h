// Turns each kind of task into an action, which does it for the machine's current step. Preparing
// claims scratch and shapes the state pools; an action allocates nothing. The task and the machine
// must outlive it.
#pragma once

#include <functional>

#include "backends/cpu/machine.h"

namespace hf2q::cpu {

using Action = std::function<void()>;

// An action that calls body(row, that row of `out`) for each row.
template <typename Body>
Action each_row_of(const Value& out, Machine& machine, Body body) {
  return [&out, &machine, body] {
    machine.for_rows(machine.rows(out), out.width,
                     [&](int row, int /*worker*/) { body(row, machine.row(out, row)); });
  };
}

// boundary.cc
Action prepare(const TokenNumber& op, Machine& machine);
Action prepare(const Supplied& op, Machine& machine);
Action prepare(const Emit& op, Machine& machine);
Action prepare(const GatherOutputs& op, Machine& machine);
Action prepare(const AverageRows& op, Machine& machine);
Action prepare(const JoinRows& op, Machine& machine);

// matrices.cc
Action prepare(const Embed& op, Machine& machine);
Action prepare(const NgramEmbed& op, Machine& machine);
Action prepare(const Projection& task, Machine& machine);
Action prepare(const ExpertSum& task, Machine& machine);

// row_pipeline.cc
Action prepare(const RowPipeline& task, Machine& machine);

// channels.cc
Action prepare(const LayerNorm& op, Machine& machine);
Action prepare(const L2Clip& op, Machine& machine);
Action prepare(const Standardize& op, Machine& machine);
Action prepare(const Repeat& op, Machine& machine);
Action prepare(const SoftCap& op, Machine& machine);
Action prepare(const Clamp& op, Machine& machine);
Action prepare(const KeepLargest& op, Machine& machine);
Action prepare(const PlaceChannels& op, Machine& machine);
Action prepare(const BlockConv& op, Machine& machine);
Action prepare(const Activate& op, Machine& machine);
Action prepare(const GatedActivate& op, Machine& machine);
Action prepare(const Blend& op, Machine& machine);

// streams.cc
Action prepare(const HyperSplit& op, Machine& machine);
Action prepare(const HyperMerge& op, Machine& machine);
Action prepare(const GatedRead& op, Machine& machine);
Action prepare(const GatedWrite& op, Machine& machine);
Action prepare(const StreamScore& op, Machine& machine);
Action prepare(const DepthAttend& op, Machine& machine);

// selection.cc
Action prepare(const Routing& task, Machine& machine);
Action prepare(const SelectRows& op, Machine& machine);

// attention.cc
Action prepare(const Attend& op, Machine& machine);

// recurrence.cc
Action prepare(const CausalConv& op, Machine& machine);
Action prepare(const Compress& op, Machine& machine);
Action prepare(const GatedDelta& op, Machine& machine);

}  // namespace hf2q::cpu
