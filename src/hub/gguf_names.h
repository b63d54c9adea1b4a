// What the customary names of GGUF files say: "Model-Q4_K_M-00001-of-00003.gguf".
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hf2q::hub {

bool is_gguf_name(std::string_view name);

// Every part of the model that `name` is a part of, in order.
std::vector<std::string> gguf_parts(const std::string& name);

// The language models among a repository's files, each by its first part.
std::vector<std::string> gguf_models(const std::vector<std::string>& names);

// Those less the drafters that lie beside a model, as "mtp-Model-Q8_0.gguf" or in "MTP/".
std::vector<std::string> main_gguf_models(const std::vector<std::string>& names);

// Those of them that are of a quantization.
std::vector<std::string> gguf_models_with_quant(const std::vector<std::string>& names,
                                                std::string_view quant);

// The projector among a repository's files whose name best suits that of `model`, in F16 if there
// is a choice.
std::optional<std::string> projector_for(const std::string& model, std::vector<std::string> names);

// The drafter among a repository's files whose name best suits that of `model`.
std::optional<std::string> drafter_for(const std::string& model,
                                       const std::vector<std::string>& names);

// The language models among the files in a folder and a few levels below it, as sorted relative
// paths. Hidden and unreadable folders are passed over.
std::vector<std::string> gguf_models_below(const std::filesystem::path& folder);

// `name` without its part numbers and extension.
std::string gguf_model_name(const std::string& name);

// Whether `quant`, in any letter case, is a whole word of the file's name.
bool names_quant(std::string_view name, std::string_view quant);

}  // namespace hf2q::hub
