// Reading GGUF files. Every size and offset is checked, so each tensor of a file that opens lies
// inside its mapping, aligned, and apart from the others. No tensor data is touched.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "base/mapped_file.h"
#include "base/metadata.h"
#include "quant/tensor.h"

namespace hf2q {

struct GgufFile {
  Metadata metadata;
  std::vector<Tensor> tensors;  // in file order, with distinct names; each is a view of a mapping
  MappedFiles mappings;         // one, or one per part of a split file
  std::vector<std::filesystem::path> paths;  // of the mappings

  // Null if there is none. This is a linear search.
  const Tensor* find(std::string_view name) const;
};

// `path` is a whole GGUF or any part of a split one, whose other parts lie beside it. Throws an
// InputError for a damaged file and for a tensor type that `DType` lacks.
GgufFile read_gguf(const std::filesystem::path& path);

// The same for parts with any names, in order.
GgufFile read_gguf_parts(const std::vector<std::filesystem::path>& paths);

}  // namespace hf2q
