// Finds the tasks around a GatedDelta op that one launch can run when all chunks are short. The
// launch takes the place of the op, and the arrays between the tasks are then never written.
#pragma once

#include <map>

#include "backends/gpu/driver.h"

namespace hf2q::gpu {

// Tasks of three consecutive stages. Every row of their operands starts on a multiple of 16 bytes.
struct DeltaLayer {
  const CausalConv* convolution = nullptr;  // which stands for the store of its history too
  const GatedDelta* rule = nullptr;
  const RowPipeline* gated_norm = nullptr;  // may be absent
};

// By each task that the launch runs. The schedule must outlive them.
using DeltaLayers = std::map<const Task*, DeltaLayer>;

DeltaLayers find_delta_layers(const Schedule& schedule, const Driver& driver);

}  // namespace hf2q::gpu
