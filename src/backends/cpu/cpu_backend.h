// The CPU back end. It multiplies straight from the mapped weights, with kernels chosen at run
// time. Neither the thread count nor the batch that a sequence shares changes its results.
#pragma once

#include <memory>
#include <optional>

#include "backends/cpu/instruction_sets.h"
#include "graph/backend.h"

namespace hf2q {

struct CpuOptions {
  int threads = 0;                                // 0 means `default_thread_count()`
  std::optional<InstructionSet> instruction_set;  // the fastest usable one if absent
};

// Both throw a UsageError for an instruction set that this processor lacks.
std::unique_ptr<Backend> make_cpu_backend(const CpuOptions& options = {});
std::unique_ptr<HostKernels> make_host_kernels(const CpuOptions& options = {});

}  // namespace hf2q
