// Checkpoints that mlx-lm or mlx-vlm saved. They keep the config of the original, but stack experts
// under other names, put a convolution's input channels last, and add Qwen 3.5's 1 to its norms.
#pragma once

#include <string>
#include <vector>

#include "convert/source/source_tensor.h"

namespace hf2q {

// Gives such tensors the names, shapes and values that transformers does, and leaves any others as
// they are. Only names and shapes tell: a file's `format` says who wrote it last, not in which
// layout. Returns notices for the user.
std::vector<std::string> undo_mlx_layout(SourceTensors& tensors);

}  // namespace hf2q
