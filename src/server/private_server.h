// A server for this process alone: on a free loopback port, behind a token that only it knows.
#pragma once

#include <memory>
#include <string>

#include "server/pool/model_catalog.h"

namespace hf2q::server {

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
