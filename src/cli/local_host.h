// A chat's models on this machine: one at a time, each behind a private server.
#pragma once

#include <memory>

#include "chat/host.h"
#include "runtime/options.h"

namespace hf2q {

// Every model runs with `options`.
std::unique_ptr<chat::Host> make_local_host(RuntimeOptions options);

}  // namespace hf2q
