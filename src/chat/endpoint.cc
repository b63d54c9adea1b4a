#include "chat/endpoint.h"

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/option.h"
#include "base/strings.h"
#include "hub/http.h"

namespace hf2q::chat {
namespace {

// Empty if `url` is not an HTTP or HTTPS address.
std::string origin_or_empty(const std::string& url) {
  try {
    return hub::origin_of(url);
  } catch (const Error&) {
    return {};
  }
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return std::string(trim(value ? value : ""));
}

std::string base_of(std::string url) {
  if (origin_or_empty(url).empty() || url.find_first_of("@?#") != url.npos) {
    throw UsageError(
        "{} takes an address such as http://localhost:8081/v1, with no password or query",
        Option::kUrl);
  }
  while (url.ends_with('/')) url.pop_back();
  constexpr std::string_view kRoute = "/chat/completions";
  if (url.ends_with(kRoute)) return url.substr(0, url.size() - kRoute.size());
  const bool has_path = std::count(url.begin(), url.end(), '/') > 2;
  return has_path ? url : url + "/v1";
}

std::string token_meant_for(const Endpoint& endpoint) {
  const std::string key = variable("OPENAI_API_KEY");
  const std::string home = variable("OPENAI_BASE_URL");
  const bool is_home =
      home.empty() ? endpoint.is_openai() : origin_or_empty(home) == hub::origin_of(endpoint.url);
  if (is_home && !key.empty()) return key;
  return endpoint.is_loopback() ? variable("HF2Q_AUTH_TOKEN") : "";
}

}  // namespace

bool Endpoint::is_loopback() const {
  const std::string origin = hub::origin_of(url);
  const size_t start = origin.find("//") + 2;
  const std::string host = origin.substr(start, origin.rfind(':') - start);
  return host == "localhost" || host == "[::1]" || host == "127.0.0.1";
}

bool Endpoint::is_openai() const { return hub::origin_of(url) == "https://api.openai.com:443"; }

Endpoint endpoint_at(const std::string& url, const std::string& token) {
  Endpoint endpoint{base_of(url), token};
  if (token.empty()) endpoint.token = token_meant_for(endpoint);
  if (!hub::is_visible_ascii(endpoint.token)) {
    throw UsageError("the token for {} must be one word of visible ASCII", Option::kUrl);
  }
  return endpoint;
}

}  // namespace hf2q::chat
