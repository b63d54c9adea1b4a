// Merges a PEFT LoRA adapter into a checkpoint's tensors as they are read.
#pragma once

#include <filesystem>
#include <vector>

#include "convert/source/source_tensor.h"
#include "models/description.h"

namespace hf2q {

// `tensors` have the names that `Source` uses. Modules that the adapter saves whole replace the
// checkpoint's. An adapter option that is not implemented is an InputError. Returns the files read,
// or none if it changes none of these tensors.
std::vector<std::filesystem::path> merge_lora(const std::filesystem::path& folder,
                                              const Description& description,
                                              SourceTensors& tensors);

// An adapter that was trained with more tokens saves its embedding whole. The model then has as
// many tokens as that has rows.
void adopt_adapter_vocabulary(const std::filesystem::path& folder, Description& description);

}  // namespace hf2q
