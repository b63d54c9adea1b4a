// HTTP/1.x request syntax. Malformed and oversized requests throw an HttpError.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace hf2q::server {

constexpr uint32_t kMaxHeadBytes = 32 << 10;

struct RequestHead {
  std::string method;
  std::string path;   // percent-decoded, without the query
  std::string query;  // as it was sent
  // Names are in lower case, and the values of a repeated one are joined by commas.
  std::map<std::string, std::string, std::less<>> headers;
  bool is_http_1_1 = true;
  bool keep_alive = false;

  // These two are empty if it is absent.
  std::string_view header(std::string_view name) const;
  std::string parameter(std::string_view name) const;  // of the query
};

// Parses one request, in two stages so that it can be refused before its body is read. Each call
// takes the bytes that it can use off the front of `input`, and says whether its stage is complete.
class RequestParser {
 public:
  explicit RequestParser(uint64_t max_body_bytes);
  ~RequestParser();

  bool parse_head(std::string& input);
  RequestHead head() const;

  bool parse_body(std::string& input);
  std::string take_body();

  // Whether the whole request has been parsed.
  bool done() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// "Not Found" for 404.
std::string_view status_text(int status);

}  // namespace hf2q::server
