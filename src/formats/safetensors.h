// Reading safetensors files. Only the header is read, and every size and offset in it is checked.
#pragma once

#include <filesystem>
#include <vector>

#include "formats/stored_array.h"

namespace hf2q {

// An F4 array reads as its bytes: U8, with rows half as long.
std::vector<StoredArray> read_safetensors(const std::filesystem::path& path);

}  // namespace hf2q
