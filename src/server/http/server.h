// An HTTP/1.1 server with a thread for each connection, so that a handler is plain blocking code
// and a slow client holds up nobody else.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>

#include "server/http/error.h"
#include "server/http/exchange.h"
#include "server/http/socket.h"

namespace hf2q::server {

// Called on many threads at once. Each call writes a whole reply, or throws ClientGone.
class HttpHandler {
 public:
  virtual ~HttpHandler() = default;

  // The head has been read, and the body has not.
  virtual void serve(HttpExchange& exchange) = 0;

  // The head is malformed, or there are too many connections.
  virtual void refuse(HttpExchange& exchange, const HttpError& error) = 0;
};

class HttpServer {
 public:
  // Starts to serve at once.
  HttpServer(const ListenOptions& options, const HttpLimits& limits, HttpHandler& handler);

  // Disconnects every client, and waits for the handler's calls to return.
  ~HttpServer();

  const Listener& listener() const { return listener_; }

 private:
  void admit(const std::shared_ptr<Socket>& socket);
  void converse(Socket& socket, bool is_surplus);
  bool serve_request(Socket& socket, std::string& input, bool is_surplus);

  const HttpLimits limits_;
  HttpHandler& handler_;

  std::mutex mutex_;
  std::condition_variable connection_ended_;
  std::set<std::shared_ptr<Socket>> connections_;
  size_t surplus_ = 0;  // those among them that came beyond the limit
  bool stopping_ = false;

  Listener listener_;  // last, so that its thread ends before the rest is destroyed
};

}  // namespace hf2q::server
