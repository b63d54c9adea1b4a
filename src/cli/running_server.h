// A server that is already running: the one that --url names, or else the one that `hf2q serve`
// would start with this config.toml.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json_field.h"
#include "chat/endpoint.h"
#include "cli/flags/engine_flags.h"

namespace hf2q {

struct ServerAddress {
  std::string url;
  std::string token;
};

// `engine_flags` and the two that name a server. config.toml's values for the former are not meant
// for such a server.
std::vector<Flag> with_server_address(std::vector<Flag> engine_flags, ServerAddress& address);

// Throws a UsageError for a token with no URL, and for a URL with flags that say how a model runs.
void check_address(const ServerAddress& address, const EngineFlags& engine);

class RunningServer {
 public:
  explicit RunningServer(chat::Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

  // At the address, or where config.toml says if that is empty. Nothing is sent yet.
  static RunningServer at(const ServerAddress& address, const GlobalOptions& global);

  const chat::Endpoint& endpoint() const { return endpoint_; }

  // Its URL without "/v1".
  std::string root() const;

  // A POST if there is a `body`, and else a GET, of a path below the root. Waits while the server
  // starts. Gives an absent field for a 404, and throws for any other refusal.
  JsonField request(const std::string& path, const std::string& body = "") const;

  // The id of the generating model that answers to `name`. With no name, it is the only such model,
  // or else the only one that is loaded.
  std::optional<std::string> identify(const std::string& name) const;

  // Loads the model if need be.
  int64_t context_of(const std::string& id) const;

 private:
  chat::Endpoint endpoint_;
};

struct RunningModel {
  RunningServer server;
  std::string id;
};

// MODEL on the server of config.toml, if that is up and has it, and no flag says how it is to run.
std::optional<RunningModel> find_running_model(const EngineFlags& engine,
                                               const GlobalOptions& global);

}  // namespace hf2q
