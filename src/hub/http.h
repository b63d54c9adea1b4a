// Single HTTP exchanges, over libcurl. Redirects are the caller's to follow.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"

namespace hf2q::hub {

// The server could not be reached, or the reply broke off.
class ConnectionError : public Error {
 public:
  using Error::Error;
};

// No connection could be made: the name is unknown, nothing listens, or the certificate is refused.
class Unreachable : public ConnectionError {
 public:
  using ConnectionError::ConnectionError;
};

using Sink = std::function<void(std::string_view bytes)>;

struct Request {
  std::string url;
  std::string token;
  uint64_t offset = 0;  // of the first byte wanted, whether or not the server knows ranges
  uint64_t end = 0;     // of the range wanted, or 0; a server that knows no ranges goes on past it
  Sink sink;            // takes the body of a successful reply; without one, this is a HEAD
  std::optional<std::chrono::steady_clock::time_point> deadline;
  std::string json;  // if not empty, this is a POST of it
  bool skip_proxy = false;
};

struct Reply {
  std::string url;  // that was asked for
  int status = 0;
  std::map<std::string, std::string> headers;  // by lower-case name
  std::string redirect;                        // an absolute URL
  std::string error_body;                      // its start, unless the reply succeeded

  bool succeeded() const { return status == 200 || status == 206; }

  // Empty if it is absent.
  std::string header(const std::string& name) const;
};

// Keeps its connections open between exchanges.
class Http {
 public:
  // `certificates` is a file of trusted authorities, or empty for the system's.
  explicit Http(const std::string& certificates);

  Reply exchange(const Request& request);

 private:
  std::unique_ptr<void, void (*)(void*)> handle_;
};

// "scheme://host:port", in lower case and with the default port spelled out.
std::string origin_of(const std::string& url);

// Whether a token can go in a header as it is.
bool is_visible_ascii(std::string_view token);

}  // namespace hf2q::hub
