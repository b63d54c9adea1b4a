// Which kernels this processor can run.
#pragma once

#include <string_view>
#include <vector>

namespace hf2q {

// The kernels are compiled once for each of these that the target architecture has.
enum class InstructionSet {
  kPortable,  // any processor
  kAvx2,      // with FMA and F16C
  kAvxVnni,   // the same, with 8-bit dot products
  kAvx512,    // with VNNI
  kNeonDot,   // with the dot-product extension
  kNeonI8mm,  // with the 8-bit matrix extension too
};

// "AVX2".
std::string_view instruction_set_name(InstructionSet set);

// Slowest first.
std::vector<InstructionSet> usable_instruction_sets();

namespace cpu {

struct Kernels;

// Throws a UsageError for a set that is not usable.
const Kernels& kernels_for(InstructionSet set);

}  // namespace cpu
}  // namespace hf2q
