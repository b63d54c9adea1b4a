// A graph, compiled for a GPU.
#pragma once

#include <memory>

#include "backends/cuda/kernels/operands.h"
#include "backends/cuda/weight_store.h"
#include "graph/backend.h"

namespace hf2q::cuda {

// The device memory that `compile` takes, if it shares no weights.
uint64_t program_bytes(const Graph& graph, const Limits& limits, const Device& device);

// `host_experts` may be null, and must otherwise outlive the program.
std::unique_ptr<Program> compile(const Graph& graph, const Limits& limits, const Device& device,
                                 HostExperts* host_experts, WeightRegistry& registry);

}  // namespace hf2q::cuda
