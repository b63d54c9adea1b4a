// What an earlier conversion left under an output's name, and a new one would not write over.
#pragma once

#include <filesystem>
#include <vector>

#include "convert/plan.h"
#include "loader/model_file.h"

namespace hf2q {

// The whole file where the plan has parts, and parts of any other count. No source is among them.
std::vector<std::filesystem::path> other_splits(const ConversionPlan& plan);

// For a plan that writes no projector beside its output, where the loader would find an old one.
// With `force` that goes, unless it still suits `model` and is not the plan's to leave out.
// Without, one that does not suit gets a warning.
void settle_old_projector(const ConversionPlan& plan, const ModelFile& model, bool force);

// Deletes a file, and logs that.
void remove_old_output(const std::filesystem::path& path);

}  // namespace hf2q
