#include "backends/cpu/instruction_sets.h"

#include <utility>

#include "backends/cpu/kernels/kernels.h"
#include "base/error.h"
#include "base/system.h"

namespace hf2q {
namespace {

std::vector<std::pair<InstructionSet, const cpu::Kernels*>> usable_kernels() {
  std::vector usable = {std::pair(InstructionSet::kPortable, &cpu::portable::kKernels)};
  [[maybe_unused]] const ProcessorFeatures features = processor_features();
#if defined(__x86_64__)
  if (features.avx2) usable.emplace_back(InstructionSet::kAvx2, &cpu::avx2::kKernels);
  if (features.avx_vnni) usable.emplace_back(InstructionSet::kAvxVnni, &cpu::avx_vnni::kKernels);
  if (features.avx512_vnni) usable.emplace_back(InstructionSet::kAvx512, &cpu::avx512::kKernels);
#elif defined(__aarch64__)
  if (features.dot_product) usable.emplace_back(InstructionSet::kNeonDot, &cpu::neon_dot::kKernels);
  if (features.i8mm) usable.emplace_back(InstructionSet::kNeonI8mm, &cpu::neon_i8mm::kKernels);
#endif
  return usable;
}

}  // namespace

std::string_view instruction_set_name(InstructionSet set) {
  constexpr std::string_view kNames[] = {"portable", "AVX2", "AVX-VNNI",
                                         "AVX-512",  "NEON", "NEON i8mm"};
  return kNames[static_cast<int>(set)];
}

std::vector<InstructionSet> usable_instruction_sets() {
  std::vector<InstructionSet> sets;
  for (const auto& [set, kernels] : usable_kernels()) sets.push_back(set);
  return sets;
}

const cpu::Kernels& cpu::kernels_for(InstructionSet set) {
  for (const auto& [usable, kernels] : usable_kernels()) {
    if (usable == set) return *kernels;
  }
  throw UsageError("this processor cannot run the {} kernels", instruction_set_name(set));
}

}  // namespace hf2q
