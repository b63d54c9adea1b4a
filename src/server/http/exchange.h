// One request and its reply, on the connection's own thread. A reply is either one `respond`, or
// `begin_stream`, any number of `write`s and `end_stream`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "server/http/request_parser.h"
#include "server/http/socket.h"

namespace hf2q::server {

struct HttpLimits {
  uint64_t max_body_bytes = 32 << 20;
  int max_connections = 1024;
  double idle_seconds = 120;  // between requests
  // To send the headers, and to send or take each kStepBytes of a body.
  double client_seconds = 30;
};

// Thrown by any call that finds the client gone, so that work on its request unwinds.
struct ClientGone : std::exception {};

class HttpExchange {
 public:
  static constexpr size_t kStepBytes = 64 << 10;

  // `input` holds the bytes that have been read and not parsed, and outlives the exchange.
  HttpExchange(Socket& socket, std::string& input, const HttpLimits& limits);

  // These two throw an HttpError for a request that is malformed, too large or too slow.
  void read_head();
  std::string read_body();

  const RequestHead& head() const { return head_; }

  // For the reply. Control characters in `value` are escaped.
  void add_header(std::string_view name, std::string_view value);

  // Tells the client not to send another request on this connection.
  void close_after_reply() { head_.keep_alive = false; }

  void respond(int status, std::string_view content_type, std::string_view body);

  void begin_stream(std::string_view content_type);
  void write(std::string_view bytes);
  void end_stream();

  // As Socket::on_close.
  void on_disconnect(std::function<void()> callback) { socket_.on_close(std::move(callback)); }

  void throw_if_client_gone() const {
    if (socket_.is_closed()) throw ClientGone();
  }

  // 0 until the reply has begun.
  int status() const { return status_; }

  // Whether the connection can take another request.
  bool is_reusable() const { return finished_ && keeps_alive(); }

 private:
  bool keeps_alive() const { return head_.keep_alive && parser_.done(); }
  size_t receive(Deadline deadline);
  std::string start_reply(int status, std::string_view content_type);
  void send(std::string_view bytes);

  Socket& socket_;
  std::string& input_;
  const HttpLimits& limits_;
  RequestParser parser_;
  RequestHead head_;
  std::string reply_headers_;
  int status_ = 0;
  bool finished_ = false;
};

}  // namespace hf2q::server
