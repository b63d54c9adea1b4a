#include "server/access.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "server/http/error.h"

namespace hf2q::server {
namespace {

bool is_listed(const std::vector<std::string>& list, const std::string& lower_case) {
  return std::any_of(list.begin(), list.end(), [&](const std::string& entry) {
    return entry == "*" || ascii_lower(entry) == lower_case;
  });
}

// From "name:port" or "[address]:port".
std::string host_name(std::string_view host) {
  const bool bracketed = consume_prefix(host, "[");
  return ascii_lower(host.substr(0, host.find(bracketed ? ']' : ':')));
}

// Whether a request comes from a page that this server served. Scripts can set none of these
// headers. Sec-Fetch-Site stays true through a proxy that rewrites Host, but browsers send it only
// over HTTPS and to loopback, which leaves plain HTTP to be judged by its Origin.
bool is_same_origin(const RequestHead& head) {
  const std::string_view site = head.header("sec-fetch-site");
  if (!site.empty()) return site == "same-origin";
  return ascii_lower(head.header("origin")) == "http://" + ascii_lower(head.header("host"));
}

// Comparing digests takes the same time whatever the guess, and whatever its length.
bool equal_in_constant_time(std::string_view guess, std::string_view secret) {
  const auto digest = [](std::string_view text) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> bytes{};
    SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), bytes.data());
    return bytes;
  };
  return CRYPTO_memcmp(digest(guess).data(), digest(secret).data(), SHA256_DIGEST_LENGTH) == 0;
}

std::string_view bearer_token(std::string_view authorization) {
  constexpr std::string_view kScheme = "bearer ";
  if (ascii_lower(authorization.substr(0, kScheme.size())) != kScheme) return "";
  return authorization.substr(kScheme.size());
}

}  // namespace

void check_host_and_origin(HttpExchange& exchange, const AccessSettings& access) {
  const std::string host = host_name(exchange.head().header("host"));
  if (!host.empty() && host != "localhost" && !is_ip_address(host) &&
      !is_listed(access.hosts, host)) {
    throw HttpError(403, "the name in the Host header is not allowed; see --allowed-host");
  }
  if (!access.origins.empty()) exchange.add_header("Vary", "Origin");
  const std::string_view origin = exchange.head().header("origin");
  if (origin.empty() || is_same_origin(exchange.head())) return;
  if (!is_listed(access.origins, ascii_lower(origin))) {
    throw HttpError(403, "requests from this origin are not allowed; see --cors-origin");
  }
  exchange.add_header("Access-Control-Allow-Origin", origin);
  exchange.add_header("Access-Control-Expose-Headers", "*");
}

void answer_preflight(HttpExchange& exchange) {
  exchange.add_header("Access-Control-Allow-Methods", "GET, POST, DELETE");
  exchange.add_header("Access-Control-Allow-Headers",
                      exchange.head().header("access-control-request-headers"));
  exchange.add_header("Access-Control-Max-Age", "600");
  exchange.respond(200, "text/plain", "");
}

void check_token(const RequestHead& head, const AccessSettings& access) {
  if (access.token.empty() ||
      equal_in_constant_time(bearer_token(head.header("authorization")), access.token) ||
      equal_in_constant_time(head.header("x-api-key"), access.token)) {
    return;
  }
  throw HttpError(401, "send the server's --auth-token, as Authorization: Bearer or as x-api-key",
                  "invalid_api_key");
}

}  // namespace hf2q::server
