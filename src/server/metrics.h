// Prometheus metrics. Safe to use from any thread, and never waits for the engine.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/job.h"
#include "server/served_model.h"

namespace hf2q::server {

class Metrics {
 public:
  Metrics();
  ~Metrics();

  // `route` must come from a fixed set, never from the client.
  void count_request(std::string_view route, int status);
  void count_reply(const Reply& reply);
  void count_token_gap(double seconds);

  // In the text format. `model` is null while it loads.
  std::string render(const ServedModel* model) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hf2q::server
