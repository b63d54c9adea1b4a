// What the customary names of GGUF files say: "Model-Q4_K_M-00001-of-00003.gguf".
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hf2q::hub {

bool is_gguf_name(std::string_view name);

// Every part of the model that `name` is a part of, in order.
std::vector<std::string> gguf_parts(const std::string& name);

// The language models among a repository's files, each by its first part.
std::vector<std::string> gguf_models(const std::vector<std::string>& names);

// The same among the files in a folder and a few levels below it, as sorted relative paths. Hidden
// and unreadable folders are passed over.
std::vector<std::string> gguf_models_below(const std::filesystem::path& folder);

// `name` without its part numbers and extension.
std::string gguf_model_name(const std::string& name);

// Whether `quant`, in any letter case, is a whole word of the file's name.
bool names_quant(std::string_view name, std::string_view quant);

}  // namespace hf2q::hub
