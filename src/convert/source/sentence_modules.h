// Reads the files that sentence-transformers keeps beside a model. Each module is either carried
// into the GGUF or refused by name, since one that was left out would change every vector.
#pragma once

#include <filesystem>
#include <vector>

#include "convert/source/source_tensor.h"
#include "models/description.h"

namespace hf2q {

constexpr const char* kModulesName = "modules.json";

// Adds the modules to the description, if the folder has any. Returns the folders of those that
// have weights.
std::vector<std::filesystem::path> import_sentence_modules(const std::filesystem::path& folder,
                                                           const Json& config,
                                                           Description& description);

// Adds the weights in those folders to the model's, and their files to `files`.
void add_module_weights(const std::vector<std::filesystem::path>& folders, SourceTensors& tensors,
                        std::vector<std::filesystem::path>& files);

}  // namespace hf2q
