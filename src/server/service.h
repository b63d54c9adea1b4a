// Takes each request through the access checks to its route, and turns whatever goes wrong into an
// error in that route's protocol. The log gets the route, the status and the field at fault,
// never the content.
#pragma once

#include <atomic>
#include <string_view>

#include "server/call.h"
#include "server/http/server.h"
#include "server/limits/allowance.h"
#include "server/limits/request_scope.h"
#include "server/monitoring/metrics.h"
#include "server/pool/model_card.h"
#include "server/pool/model_pool.h"
#include "server/protocols/responses/store.h"
#include "server/route.h"

namespace hf2q::server {

class Service final : public HttpHandler {
 public:
  // Both must outlive this.
  Service(const ServerSettings& settings, ModelPool& pool);

  // Until this is called, routes that use the pool answer 503.
  void start() { started_ = true; }

  // Lets POST /shutdown work.
  void allow_shutdown() { shutdown_allowed_ = true; }

  // From now on, new work gets a 503. POST /shutdown does the same.
  void drain() { draining_ = true; }
  bool is_draining() const { return draining_; }

  // Those that have not been answered in full.
  int active_requests() const { return active_requests_; }

  const Activity& activity() const { return activity_; }

  void serve(HttpExchange& exchange) override;
  void refuse(HttpExchange& exchange, const HttpError& error) override;

 private:
  friend std::span<const Route> all_routes();

  // Gives what the log may say of an error: the field at fault, or else its code.
  std::string answer(HttpExchange& exchange, const Route* route, const std::string& id);
  void dispatch(HttpExchange& exchange, const Route& route, const std::string& id);
  void check_ready() const;

  void serve_readiness(HttpExchange& exchange);
  void serve_metrics(HttpExchange& exchange);
  void serve_shutdown(HttpExchange& exchange);

  const ServerSettings& settings_;
  ModelPool& pool_;
  Allowance allowance_;
  Pacer pacer_;
  Metrics metrics_;
  Activity activity_;
  LoggedNames logged_names_;
  ModelCards cards_;
  ResponseStore responses_;
  std::atomic<bool> started_ = false;
  std::atomic<bool> shutdown_allowed_ = false;
  std::atomic<bool> draining_ = false;
  std::atomic<int> active_requests_ = 0;
};

}  // namespace hf2q::server
