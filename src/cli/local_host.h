// A chat's models on this machine: one at a time, each behind a private server.
#pragma once

#include <memory>

#include "chat/host.h"
#include "cli/engine_flags.h"

namespace hf2q {

// Every model runs with `flags`.
std::unique_ptr<chat::Host> make_local_host(EngineFlags flags, GlobalOptions global);

}  // namespace hf2q
