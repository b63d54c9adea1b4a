// Where the models of a chat are: on a server, or on this machine behind a server of our own.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "chat/endpoint.h"

namespace hf2q::chat {

class Host {
 public:
  virtual ~Host() = default;

  // Those that can be offered. `open` may take other names too.
  virtual std::vector<std::string> models() = 0;

  // Makes a model ready, which may download and convert it. Whether or not it succeeds, an endpoint
  // from an earlier call is no longer valid.
  virtual Endpoint open(const std::string& model) = 0;

  // As in "on this machine".
  virtual std::string place() const = 0;
};

std::unique_ptr<Host> make_remote_host(Endpoint endpoint);

}  // namespace hf2q::chat
