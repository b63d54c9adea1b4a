// From MODEL, as people type it, to a GGUF on this machine.
#pragma once

#include <filesystem>
#include <string>

#include "runtime/options.h"

namespace hf2q {

// `model` is a GGUF, a checkpoint folder, `owner/repo`, `owner/repo:QUANT`, a huggingface.co URL or
// the name of a model on this machine.
// A folder is converted into the model store, once. A repository resolves to the store, then to a
// GGUF that it hosts, then to a conversion. If it names no quantization, one is picked that fits
// the device that `options` name, and the store remembers which, unless an option lowered it. A
// hosted model's projector and drafter are fetched with it.
std::filesystem::path resolve_model(const std::string& model, const RuntimeOptions& options);

// The same for the model of `options`, but a stored conversion counts only if it is of the
// repository's latest commit.
std::filesystem::path pull_model(const RuntimeOptions& options);

// The options as the runtime takes them: with the model, its projector and its draft model as
// paths.
RuntimeOptions resolve_files(const RuntimeOptions& options);

// Of a GGUF, or of all the parts of a split one.
uint64_t gguf_bytes(const std::filesystem::path& path);

}  // namespace hf2q
