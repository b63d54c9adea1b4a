// From the options to a running engine.
#pragma once

#include "engine/loaded_model.h"
#include "runtime/options.h"

namespace hf2q {

// Opens the model, chooses a back end, fits the model into its memory and starts an engine.
// Logs what it chose.
LoadedModel load_model(const RuntimeOptions& options);

// The same, but an InputError unless the model generates and has a tokenizer.
LoadedModel load_text_generator(const RuntimeOptions& options);

}  // namespace hf2q
