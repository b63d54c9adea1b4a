// Writing a GGUF again with other metadata.
#pragma once

#include <filesystem>
#include <vector>

#include "formats/gguf.h"

namespace hf2q {

// Writes `file.metadata`, and the tensors that each part has now, to a path for each part. A path
// may be the part's own: it is replaced only once the new file is whole, and keeps its permissions.
void write_patched_gguf(const GgufFile& file, const std::vector<std::filesystem::path>& paths);

}  // namespace hf2q
