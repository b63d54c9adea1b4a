// `hf2q serve`, around any source of a model. Tests give it a scripted one.
#pragma once

#include <functional>

#include "cli/command.h"
#include "cli/flags/engine_flags.h"
#include "engine/loaded_model.h"

namespace hf2q {

using ModelLoader = std::function<LoadedModel(const RuntimeOptions&)>;

Command serve_command_using(ModelLoader load);

}  // namespace hf2q
