// Which of a repository's files a model needs.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

#include "hub/repository.h"

namespace hf2q::hub {

bool has_checkpoint(Repository& repository);

// The size of the GGUF that the repository hosts for `quant`, with all its parts, if there is one.
std::optional<uint64_t> hosted_gguf_bytes(Repository& repository, std::string_view quant);

// Downloads all of a checkpoint but its weights, and returns its folder.
std::filesystem::path download_checkpoint_settings(Repository& repository);

// Downloads a checkpoint and returns its folder. `check` is called with that folder
// when it holds everything but the weights, and throws to refuse the model.
std::filesystem::path download_checkpoint(
    Repository& repository, const std::function<void(const std::filesystem::path&)>& check);

// Downloads the GGUF that the reference points at, or else the one that the repository hosts for
// the reference's quantization or `default_quant`. Returns its path, or that of its first part.
// Gives nothing if there is none, but a checkpoint to convert instead.
std::optional<std::filesystem::path> download_hosted_gguf(Repository& repository,
                                                          std::string_view default_quant);

}  // namespace hf2q::hub
