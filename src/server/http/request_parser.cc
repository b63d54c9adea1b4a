#include "server/http/request_parser.h"

#include <fmt/format.h>

#include <boost/beast/http/parser.hpp>

#include "base/strings.h"
#include "base/url_text.h"
#include "server/http/error.h"

namespace hf2q::server {
namespace {

namespace http = boost::beast::http;

HttpError too_large(uint64_t limit) {
  return {413, fmt::format("the request body is over the limit of {}", format_bytes(limit))};
}

// Grows as bytes arrive. Beast's string body reserves whatever length the client declares.
struct GrowingBody {
  struct value_type {
    std::string bytes;
    uint64_t limit = 0;
  };

  struct reader {
    template <typename Header>
    reader(Header& /*header*/, value_type& body) : body(body) {}

    void init(const boost::optional<uint64_t>& /*length*/, boost::beast::error_code& /*error*/) {}
    void finish(boost::beast::error_code& /*error*/) {}

    size_t put(boost::asio::const_buffer bytes, boost::beast::error_code& error) {
      if (body.bytes.size() + bytes.size() > body.limit) {
        error = http::error::body_limit;
        return 0;
      }
      body.bytes.append(static_cast<const char*>(bytes.data()), bytes.size());
      return bytes.size();
    }

    value_type& body;
  };
};

}  // namespace

std::string_view RequestHead::header(std::string_view name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::string_view() : found->second;
}

std::string RequestHead::parameter(std::string_view name) const {
  const std::string key = fmt::format("&{}=", name);
  const size_t found = ('&' + query).find(key);
  if (found == query.npos) return "";
  const size_t start = found + key.size() - 1;
  return percent_decode(replace_all(query.substr(start, query.find('&', start) - start), "+", " "));
}

struct RequestParser::Parts {
  void parse(std::string& input) {
    if (input.empty()) return;
    boost::beast::error_code error;
    input.erase(0, parser.put(boost::asio::const_buffer(input.data(), input.size()), error));
    // What is left over then is an unfinished line, such as a chunk's size.
    const bool endless_line = error == http::error::need_more && input.size() > kMaxHeadBytes;
    if (error == http::error::header_limit || endless_line) {
      throw HttpError(431, fmt::format("the request headers are over the limit of {}",
                                       format_bytes(kMaxHeadBytes)));
    }
    if (error == http::error::body_limit) throw too_large(parser.get().body().limit);
    if (error && error != http::error::need_more) {
      throw HttpError(400, fmt::format("the request is not valid HTTP: {}", error.message()));
    }
  }

  http::request_parser<GrowingBody> parser;
};

RequestParser::RequestParser(uint64_t max_body_bytes) : parts_(std::make_unique<Parts>()) {
  parts_->parser.header_limit(kMaxHeadBytes);
  parts_->parser.body_limit(UINT64_MAX);  // ours applies only once the body is asked for
  parts_->parser.get().body().limit = max_body_bytes;
}

RequestParser::~RequestParser() = default;

bool RequestParser::parse_head(std::string& input) {
  parts_->parse(input);
  return parts_->parser.is_header_done();
}

RequestHead RequestParser::head() const {
  const auto& message = parts_->parser.get();
  const std::string target(message.target());
  const size_t path_size = target.find('?');
  RequestHead head{.method = std::string(message.method_string()),
                   .path = percent_decode(target.substr(0, path_size)),
                   .query = path_size == target.npos ? "" : target.substr(path_size + 1),
                   .is_http_1_1 = message.version() == 11,
                   .keep_alive = message.version() == 11 && parts_->parser.keep_alive()};
  for (const auto& field : message) {
    std::string& value = head.headers[ascii_lower(std::string(field.name_string()))];
    value += (value.empty() ? "" : ", ") + std::string(field.value());
  }
  return head;
}

bool RequestParser::parse_body(std::string& input) {
  auto& parser = parts_->parser;
  const uint64_t limit = parser.get().body().limit;
  if (parser.content_length().value_or(0) > limit) throw too_large(limit);
  parser.eager(true);
  if (!done()) parts_->parse(input);
  return done();
}

std::string RequestParser::take_body() { return std::move(parts_->parser.get().body().bytes); }

bool RequestParser::done() const { return parts_->parser.is_done(); }

std::string_view status_text(int status) {
  const auto text = http::obsolete_reason(static_cast<http::status>(status));
  return {text.data(), text.size()};
}

}  // namespace hf2q::server
