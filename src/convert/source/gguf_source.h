// A GGUF as the source of a conversion. Its metadata carries over.
#pragma once

#include <filesystem>

#include "convert/source/source_model.h"

namespace hf2q {

// A file that is already quantized is an InputError unless `may_requantize`, since the errors add
// up.
SourceModel read_gguf_source(const std::filesystem::path& path, bool may_requantize);

}  // namespace hf2q
