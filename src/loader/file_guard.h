// Keeps a changed file from changing a result.
#pragma once

#include <memory>

#include "base/mapped_file.h"
#include "graph/backend.h"

namespace hf2q {

// A program whose `drain` throws a FileChanged, in place of any result or routing failure, unless
// the files that hold its weights stayed intact until the step's end. So nothing that was computed
// from other bytes is delivered, committed or cached.
std::unique_ptr<Program> guard_files(std::unique_ptr<Program> program, MappedFiles files);

}  // namespace hf2q
