// A GGUF of F32, F16 or BF16 tensors as the source of a conversion. Its metadata carries over.
#pragma once

#include <filesystem>

#include "convert/source/source_model.h"

namespace hf2q {

// A file that is already quantized is an InputError, since the errors would add up.
SourceModel read_gguf_source(const std::filesystem::path& path);

}  // namespace hf2q
