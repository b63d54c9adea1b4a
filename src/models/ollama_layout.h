// GGUFs from Ollama's own converter. They use llama.cpp's architecture names, but spell some keys
// and tensors otherwise, and hold their towers and MTP head in the same file.
#pragma once

#include <string>
#include <vector>

#include "base/metadata.h"
#include "quant/tensor.h"

namespace hf2q {

// Gives a file llama.cpp's spelling, and takes the bundled tensors off its list. No tensor's bytes
// change, and any other file stays as it is. Returns what was left out, for people: "vision tower".
// A layout that would be misread is an InputError.
std::vector<std::string> adopt_ollama_layout(Metadata& metadata, std::vector<Tensor>& tensors);

}  // namespace hf2q
