// Reads a LoRA adapter for a model that is open. What cannot be applied exactly is an InputError
// that names it, so an adapter never runs in part.
#pragma once

#include <filesystem>
#include <vector>

#include "graph/adapters.h"
#include "loader/model_file.h"

namespace hf2q {

// From a PEFT folder. The factors are split and reordered as the converter did their weights.
std::vector<LowRankUpdate> read_peft_updates(const std::filesystem::path& folder,
                                             const ModelFile& model);

// From a GGUF, as llama.cpp's convert_lora_to_gguf.py writes one.
std::vector<LowRankUpdate> read_gguf_updates(const std::filesystem::path& path,
                                             const ModelFile& model);

// Whichever `path` is.
std::vector<LowRankUpdate> read_updates(const std::filesystem::path& path, const ModelFile& model);

// 32 hexadecimal digits, which differ if the name or any value does.
std::string identify(const Adapter& adapter);

}  // namespace hf2q
