// From the engine flags to a running engine.
#pragma once

#include "cli/engine_flags.h"
#include "engine/loaded_model.h"

namespace hf2q {

// Finds or fetches MODEL, chooses a back end, fits the model into its memory and starts an engine.
// Logs what it chose.
LoadedModel load_model(const EngineFlags& flags, const GlobalOptions& global);

// The same, but an InputError unless the model generates and has a tokenizer.
LoadedModel load_text_generator(const EngineFlags& flags, const GlobalOptions& global);

}  // namespace hf2q
