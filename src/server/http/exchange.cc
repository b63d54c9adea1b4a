#include "server/http/exchange.h"

#include "base/error.h"
#include "base/strings.h"
#include "base/work_scope.h"
#include "server/http/error.h"

namespace hf2q::server {

HttpExchange::HttpExchange(Socket& socket, std::string& input, const HttpLimits& limits)
    : socket_(socket), input_(input), limits_(limits), parser_(limits.max_body_bytes) {}

void HttpExchange::read_head() {
  const Deadline deadline = seconds_from_now(limits_.client_seconds);
  while (!parser_.parse_head(input_)) receive(deadline);
  head_ = parser_.head();
}

std::string HttpExchange::read_body() {
  if (!parser_.parse_body(input_) && ascii_lower(head_.header("expect")) == "100-continue") {
    send("HTTP/1.1 100 Continue\r\n\r\n");
  }
  while (!parser_.done()) {
    const Deadline deadline = seconds_from_now(limits_.client_seconds);
    size_t received = 0;
    while (received < kStepBytes && !parser_.done()) {
      received += receive(deadline);
      parser_.parse_body(input_);
    }
    reserve_until_done(2 * received);  // a growing string doubles
  }
  return parser_.take_body();
}

void HttpExchange::add_header(std::string_view name, std::string_view value) {
  reply_headers_ += fmt::format("{}: {}\r\n", name, printable(value));
}

void HttpExchange::respond(int status, std::string_view content_type, std::string_view body) {
  add_header("Content-Length", std::to_string(body.size()));
  std::string reply = start_reply(status, content_type);
  if (head_.method == "HEAD") body = {};
  const std::string_view start = body.substr(0, kStepBytes);
  send(reply.append(start));
  send(body.substr(start.size()));
  finished_ = true;
}

// HTTP/1.0, which nginx speaks to its upstreams by default, has no chunks: there the end of the
// connection is the end of the stream.
void HttpExchange::begin_stream(std::string_view content_type) {
  if (head_.is_http_1_1) add_header("Transfer-Encoding", "chunked");
  send(start_reply(200, content_type));
}

void HttpExchange::write(std::string_view bytes) {
  if (bytes.empty()) return;
  head_.is_http_1_1 ? send(fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes)) : send(bytes);
}

void HttpExchange::end_stream() {
  if (head_.is_http_1_1) send("0\r\n\r\n");
  finished_ = true;
}

size_t HttpExchange::receive(Deadline deadline) {
  const size_t before = input_.size();
  const Socket::ReadResult result = socket_.read(input_, deadline);
  if (result == Socket::ReadResult::kClosed) throw ClientGone();
  if (result == Socket::ReadResult::kTimedOut) {
    throw HttpError(408, fmt::format("the request stalled for {} s", limits_.client_seconds));
  }
  return input_.size() - before;
}

std::string HttpExchange::start_reply(int status, std::string_view content_type) {
  HF2Q_CHECK(status_ == 0);
  status_ = status;
  add_header("Content-Type", content_type);
  add_header("X-Content-Type-Options", "nosniff");
  if (!keeps_alive()) add_header("Connection", "close");
  return fmt::format("HTTP/1.1 {} {}\r\n{}\r\n", status, status_text(status), reply_headers_);
}

void HttpExchange::send(std::string_view bytes) {
  for (size_t sent = 0; sent < bytes.size(); sent += kStepBytes) {
    std::string step(bytes.substr(sent, kStepBytes));
    if (!socket_.write(std::move(step), seconds_from_now(limits_.client_seconds))) {
      throw ClientGone();
    }
  }
}

}  // namespace hf2q::server
