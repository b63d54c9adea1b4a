// A checkpoint's vision tower, as the source of a GGUF of its own.
#pragma once

#include <filesystem>
#include <memory>

#include "base/error.h"
#include "base/json.h"
#include "convert/source/source_model.h"

namespace hf2q {

// Null if the checkpoint has no tower that can be converted. `text` is its language model, and
// `stored` all of its tensors, or none for an outline. `lora` may be empty.
std::shared_ptr<SourceModel> read_projector(const std::filesystem::path& folder, const Json& config,
                                            const SourceTensors& stored,
                                            const std::filesystem::path& lora,
                                            const SourceModel& text);

// Says that the tower is at fault, and how to do without it.
InputError tower_error(const InputError& cause);

}  // namespace hf2q
