// From a checkpoint's tokenizer files to the `tokenizer.ggml.*` keys of its GGUF.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/metadata.h"

namespace hf2q {

struct TokenizerImport {
  std::filesystem::path folder;
  int embedding_rows = 0;                // a shorter vocabulary is padded to this
  std::vector<std::string> end_markers;  // stop on these too, where the vocabulary has them
  std::filesystem::path adapter;         // a folder whose files replace the checkpoint's; or empty

  const std::filesystem::path& folder_of(const std::string& name) const {
    return !adapter.empty() && exists(adapter / name) ? adapter : folder;
  }
};

// Recognises the tokenizer by its parts, and throws an InputError that names any it cannot follow.
// The stop tokens are those of config.json, generation_config.json and the tokenizer together.
void import_tokenizer(const TokenizerImport& source, Metadata& metadata);

}  // namespace hf2q
