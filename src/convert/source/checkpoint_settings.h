// What a checkpoint says besides its architecture: where it is from, and how to sample from it.
#pragma once

#include <filesystem>

#include "base/json.h"
#include "base/metadata.h"
#include "convert/source/source_model.h"

namespace hf2q {

Origin origin_of(const std::filesystem::path& folder);

constexpr const char* kGenerationConfigName = "generation_config.json";

// Stores that file's sampling defaults and the tokens that it suppresses, if there is one.
void import_generation_config(const std::filesystem::path& folder, int vocabulary,
                              Metadata& metadata);

}  // namespace hf2q
