// Apple's compiler, and AMD's and Intel's drivers, first see the portable kernels on a user's
// machine. So before a kernel is used there, a child process holds it to the reference back end.
// Where a kernel has variants, they are timed, and the fastest that passes is taken.
#pragma once

#include "backends/portable/portable_backend.h"
#include "self_check/cases.h"
#include "self_check/record.h"

namespace hf2q::self_check {

struct Settings {
  std::filesystem::path folder;  // for records
  bool must_beat_cpu = false;
};

// It tries the cases of a graph that have no verdict yet.
portable::Verifier make_verifier(Settings settings);

// Forgets every fault, tries the usual cases afresh, and gives all the verdicts that there then
// are.
Verdicts check_again(const std::filesystem::path& folder, const portable::Traits& traits);

// Whether a GPU with these speeds would finish a usual request sooner than the CPU.
bool beats_cpu(DType type, const Verdict& gemv, const Verdict& gemm);

}  // namespace hf2q::self_check
