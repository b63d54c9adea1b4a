// Finds the projector that lets a model see images, and opens the two together.
#pragma once

#include "loader/model_file.h"
#include "runtime/options.h"

namespace hf2q {

// Takes the file that the options name, or else the one beside the model or from its repository.
// The model is then recorded anew, to take its rows.
void attach_projector(ModelFile& model, const RuntimeOptions& options);

// The size of that file, if it is on this machine; else 0. MODEL must be a path.
uint64_t projector_bytes(const RuntimeOptions& options);

}  // namespace hf2q
