// Reads a Hugging Face checkpoint's folder. Whatever can be refused without reading weights is
// refused here, before anything is written.
#pragma once

#include <filesystem>

#include "convert/source/source_model.h"

namespace hf2q {

struct CheckpointOptions {
  std::filesystem::path lora;     // a PEFT adapter's folder, to merge; or empty
  bool has_own_template = false;  // the caller supplies the chat template
  bool text_only = false;         // leave out the vision tower
};

SourceModel read_checkpoint(const std::filesystem::path& folder, const CheckpointOptions& options);

// An outline: the same from a folder that lacks its weights, as one does before they download.
SourceModel outline_checkpoint(const std::filesystem::path& folder,
                               const CheckpointOptions& options);

}  // namespace hf2q
