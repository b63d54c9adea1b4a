// Downloads a GGUF that a repository hosts, once its header has shown that it would load.
#pragma once

#include <filesystem>
#include <string>

#include "hub/repository.h"

namespace hf2q {

// A model or a projector. Returns the path of its first part.
std::filesystem::path fetch_gguf(hub::Repository& repository, const std::string& name);

// The projector that the repository hosts for `model`, if it has one. One that cannot be used gets
// a warning, and the model still reads text.
void fetch_projector(hub::Repository& repository, const std::string& model);

// The same for a trained drafter. Whole models and lone MTP heads go by the same names, and are
// left.
void fetch_drafter(hub::Repository& repository, const std::string& model);

}  // namespace hf2q
