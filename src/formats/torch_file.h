// Reading a state dict that `torch.save` wrote, such as pytorch_model.bin: a ZIP archive of raw
// storages, and a pickle that says which view of them each tensor is. Nothing in it is executed.
#pragma once

#include <filesystem>
#include <vector>

#include "formats/stored_array.h"

namespace hf2q {

// An entry that is not a tensor with data is an InputError.
std::vector<StoredArray> read_torch_file(const std::filesystem::path& path);

}  // namespace hf2q
