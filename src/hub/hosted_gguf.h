// The GGUFs that a repository hosts. A split one is named by its first part.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "formats/gguf.h"
#include "hub/repository.h"

namespace hf2q::hub {

// The one for `quant`, if there is one. Several are an InputError that lists them.
std::optional<std::string> gguf_with_quant(const Repository& repository, std::string_view quant);

// The one that the reference points at, or else the one for the reference's quantization or
// `default_quant`. Gives nothing if there is none, but a checkpoint to convert instead.
std::optional<std::string> choose_gguf(Repository& repository, std::string_view default_quant);

// Of all its parts.
uint64_t hosted_gguf_bytes(Repository& repository, const std::string& name);

// Reads the headers of its parts, and little more. The tensors have no buffers.
GgufFile read_hosted_header(Repository& repository, const std::string& name);

// Returns the path of its first part.
std::filesystem::path download_gguf(Repository& repository, const std::string& name);

// For a model in the Hub cache, the projector or drafter that has been downloaded from the same
// commit.
std::optional<std::filesystem::path> projector_in_snapshot(const std::filesystem::path& model);
std::optional<std::filesystem::path> drafter_in_snapshot(const std::filesystem::path& model);

}  // namespace hf2q::hub
