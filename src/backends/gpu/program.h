// A graph, compiled for a GPU.
#pragma once

#include <memory>

#include "backends/gpu/driver.h"
#include "backends/gpu/weight_store.h"

namespace hf2q::gpu {

// The device memory that `compile` takes, if it shares no weights.
uint64_t program_bytes(const Graph& graph, const Limits& limits, const Driver& driver);

// The driver must outlive the program, and so must `host` unless it is null.
std::unique_ptr<Program> compile(const Graph& graph, const Limits& limits, Driver& driver,
                                 HostKernels* host, WeightRegistry& registry);

}  // namespace hf2q::gpu
