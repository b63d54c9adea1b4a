// Prometheus metrics. Safe to use from any thread, and never waits for the engine.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/inference/job.h"

namespace hf2q::server {

class Allowance;
class ModelPool;

class Metrics {
 public:
  Metrics();
  ~Metrics();

  // `route` must come from a fixed set, never from the client.
  void count_request(std::string_view route, int status);
  void count_reply(const std::string& model, const Reply& reply);
  void count_token_gap(const std::string& model, double seconds);

  // In the text format.
  std::string render(const ModelPool& pool, const Allowance& allowance) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hf2q::server
