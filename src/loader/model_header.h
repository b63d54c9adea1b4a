// What the loader can tell from a GGUF's header alone. The tensors need no buffers.
#pragma once

#include <cstdint>

#include "formats/gguf.h"
#include "models/model.h"

namespace hf2q {

struct ModelHeader {
  ModelTask task = ModelTask::kGenerate;
  int64_t weights = 0;
  bool has_experts = false;
};

// Throws an InputError for an architecture or setting that the loader would refuse, and for a
// missing or misshapen tensor.
ModelHeader read_model_header(GgufFile file);

// The same, and also for a tensor that is left over and for the tokenizer. It takes projectors too.
void check_header(GgufFile file);

}  // namespace hf2q
