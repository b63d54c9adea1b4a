// What a GGUF may say about its weights beside the tensors that its model declares.
#pragma once

#include <string>
#include <vector>

#include "formats/gguf.h"

namespace hf2q {

// The name of the tensor that holds the scale of each matrix in `X.weight`, which is `X.scale`.
std::string scale_name(const std::string& weight);

// Leaves the file with the tensors that its model declares:
// - Ollama's layout becomes llama.cpp's. The parts that are left out are returned.
// - Each `X.scale` moves into the `scales` of `X.weight`, unless the model asks for it by name.
// - Each `X.input_scale` goes, since it serves only to round activations to FP4 or FP8.
// A file whose weights were rotated for another engine is an InputError.
std::vector<std::string> adopt_conventions(GgufFile& file);

}  // namespace hf2q
