// The CPU back end. It multiplies straight from the mapped weights, with kernels chosen at run
// time. The thread count never changes a result.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "graph/backend.h"

namespace hf2q {

// The kernels are compiled once for each of these that the target architecture has.
enum class InstructionSet {
  kPortable,  // any processor
  kAvx2,      // with FMA and F16C
  kAvx512,    // with VNNI
  kNeonDot,   // with the dot-product extension
  kNeonI8mm,  // with the 8-bit matrix extension too
};

// "AVX2".
std::string_view instruction_set_name(InstructionSet set);

// Those that this processor can run, slowest first.
std::vector<InstructionSet> usable_instruction_sets();

struct CpuOptions {
  int threads = 0;                                // 0 means `default_thread_count()`
  std::optional<InstructionSet> instruction_set;  // the fastest usable one if absent
};

// Both throw a UsageError for an instruction set that this processor lacks.
std::unique_ptr<Backend> make_cpu_backend(const CpuOptions& options = {});
std::unique_ptr<HostExperts> make_host_experts(const CpuOptions& options = {});

}  // namespace hf2q
