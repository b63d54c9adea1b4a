// What a checkpoint says besides its architecture: where it is from, how its weights are
// quantized, and how to sample from it.
#pragma once

#include <filesystem>

#include "base/json.h"
#include "base/metadata.h"
#include "convert/source/scaled_tensors.h"
#include "convert/source/source_model.h"

namespace hf2q {

Origin origin_of(const std::filesystem::path& folder);

// From `quantization_config`. Any scheme but FP8 and FP4 is an InputError that names it.
ScaleBlock read_scale_block(const Json& config);

constexpr const char* kGenerationConfigName = "generation_config.json";

// Stores that file's sampling defaults and the tokens that it suppresses, if there is one.
void import_generation_config(const std::filesystem::path& folder, int vocabulary,
                              Metadata& metadata);

}  // namespace hf2q
