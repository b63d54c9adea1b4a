#include "server/private_server.h"

#include <optional>

#include "base/log_hush.h"
#include "server/ids.h"
#include "server/service.h"

namespace hf2q::server {

struct PrivateServer::Parts {
  explicit Parts(ModelCatalog catalog) : pool(std::move(catalog), settings.switch_seconds) {}

  const ServerSettings settings{.listen = {.port = 0}, .access = {.token = make_id("")}};
  std::optional<log::Hush> hush;
  ModelPool pool;
  Service service{settings, pool};
  const HttpServer http{settings.listen, settings.limits, service};
};

PrivateServer::PrivateServer(ModelCatalog catalog)
    : parts_(std::make_unique<Parts>(std::move(catalog))) {
  parts_->pool.open();
  parts_->hush.emplace();
  parts_->service.start();
}

PrivateServer::~PrivateServer() = default;

std::string PrivateServer::url() const { return parts_->http.listener().url(); }

const std::string& PrivateServer::token() const { return parts_->settings.access.token; }

}  // namespace hf2q::server
