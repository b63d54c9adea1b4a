// The life of a server: listen, load, serve, drain.
#pragma once

#include "server/pool/model_catalog.h"
#include "server/settings.h"

namespace hf2q::server {

// Listens before it loads a model, so that a taken port shows at once and probes are answered
// meanwhile. Returns after SIGINT, SIGTERM or POST /shutdown, once requests have drained.
void run_server(const ServerSettings& settings, ModelCatalog catalog);

}  // namespace hf2q::server
