// The life of a server: listen, load, serve, drain.
#pragma once

#include <functional>

#include "engine/loaded_model.h"
#include "server/settings.h"

namespace hf2q::server {

// Listens before it calls `load`, so that a taken port shows at once and probes are answered while
// the model loads. Returns after SIGINT, SIGTERM or POST /shutdown, once requests have drained.
void run_server(const ServerSettings& settings, const std::function<LoadedModel()>& load);

}  // namespace hf2q::server
