// Tiny random models of every family. Their windows and top-k are small, so that 300 tokens cross
// every boundary.
#pragma once

#include <string>
#include <vector>

#include "models/model.h"
#include "models/random_weights.h"

namespace hf2q {

// The keys of tiny_configs.json.
std::vector<std::string> tiny_model_names();

// `changes` is a JSON merge patch for the config.
Description tiny_description(const std::string& name, const std::string& changes = "{}");

// Matrices whose rows are whole blocks of `type` take it, and the others stay F32.
RandomWeights tiny_weights(const Description& description, DType type = DType::kF32);

RecordedModel tiny_model(const std::string& name, DType type = DType::kF32,
                         const ModelOptions& options = {});

// What a GGUF of that model would hold. It has no tokenizer.
struct TinyFile {
  Metadata metadata;
  std::vector<Tensor> tensors;
};
TinyFile tiny_file(const std::string& name, DType type = DType::kF32);

}  // namespace hf2q
