// The CPU's share of a program that runs on a GPU.
#pragma once

#include <memory>

#include "backends/cpu/kernels/kernels.h"
#include "graph/backend.h"

namespace hf2q::cpu {

// It starts its threads only when it is first used.
std::unique_ptr<HostKernels> make_host_kernels(const Kernels& kernels, int thread_count);

}  // namespace hf2q::cpu
