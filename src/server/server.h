// The life of a server: listen, load, serve, drain.
#pragma once

#include <memory>
#include <string>

#include "server/pool/model_catalog.h"
#include "server/settings.h"

namespace hf2q::server {

// Listens before it loads a model, so that a taken port shows at once and probes are answered
// meanwhile. Returns after SIGINT, SIGTERM or POST /shutdown, once requests have drained.
void run_server(const ServerSettings& settings, ModelCatalog catalog);

// A server for this process alone: on a free loopback port, behind a token that only it knows.
class PrivateServer {
 public:
  // Loads the named models, and then serves on other threads, with the log hushed.
  explicit PrivateServer(ModelCatalog catalog);

  // Cuts off any request.
  ~PrivateServer();

  std::string url() const;
  const std::string& token() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hf2q::server
