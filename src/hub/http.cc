#include "hub/http.h"

#include <curl/curl.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <exception>

#include "base/interrupt.h"
#include "base/strings.h"
#include "base/version.h"

namespace hf2q::hub {
namespace {

constexpr long kConnectSeconds = 20;
constexpr long kSilentSeconds = 300;  // a mirror may fetch a whole shard before it answers
constexpr long kBufferBytes = 512 << 10;
constexpr size_t kErrorBodyBytes = 64 << 10;

// What libcurl's callbacks share. No exception may pass through it.
struct Transfer {
  const Request& request;
  Reply reply;
  uint64_t body_bytes = 0;
  std::exception_ptr failure;
};

size_t on_header(char* data, size_t, size_t size, void* context) {
  Reply& reply = static_cast<Transfer*>(context)->reply;
  const std::string_view line(data, size);
  if (line.starts_with("HTTP/")) {
    // A proxy's reply may come first.
    reply = {};
    const std::string_view status = line.substr(line.find(' ') + 1);
    std::from_chars(status.data(), status.data() + status.size(), reply.status);
  } else if (const size_t colon = line.find(':'); colon != line.npos) {
    reply.headers[ascii_lower(line.substr(0, colon))] = trim(line.substr(colon + 1));
  }
  return size;
}

size_t on_body(char* data, size_t, size_t size, void* context) {
  Transfer& transfer = *static_cast<Transfer*>(context);
  if (!transfer.reply.succeeded()) {
    std::string& body = transfer.reply.error_body;
    body.append(data, std::min(size, kErrorBodyBytes - body.size()));
    return size;
  }
  // A server that ignores the range starts from the beginning.
  const uint64_t unwanted = transfer.reply.status == 200 ? transfer.request.offset : 0;
  const uint64_t skipped =
      std::min<uint64_t>(size, unwanted - std::min(unwanted, transfer.body_bytes));
  transfer.body_bytes += size;
  try {
    transfer.request.sink({data + skipped, size - skipped});
  } catch (...) {
    transfer.failure = std::current_exception();
    return 0;
  }
  return size;
}

int on_progress(void*, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return interrupt_requested() ? 1 : 0;
}

// To libcurl, 0 is no limit.
long milliseconds_left(const Request& request) {
  if (!request.deadline) return 0;
  const auto left = *request.deadline - std::chrono::steady_clock::now();
  return std::max<long>(1, std::chrono::duration_cast<std::chrono::milliseconds>(left).count());
}

// The empty "Expect" keeps libcurl from waiting for leave to send a large body.
const curl_slist* json_headers() {
  static const curl_slist* const kHeaders =
      curl_slist_append(curl_slist_append(nullptr, "Content-Type: application/json"), "Expect:");
  return kHeaders;
}

void set_method(CURL* curl, const Request& request) {
  curl_easy_setopt(curl, request.sink ? CURLOPT_HTTPGET : CURLOPT_NOBODY, 1L);
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, request.json.empty() ? nullptr : json_headers());
  if (request.json.empty()) return;
  curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.json.size()));
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.json.data());
}

[[noreturn]] void fail(const std::string& origin, CURLcode result, CURL* curl) {
  const std::string message =
      fmt::format("the connection to {} failed: {}", origin, curl_easy_strerror(result));
  long sent_bytes = 0;
  curl_easy_getinfo(curl, CURLINFO_REQUEST_SIZE, &sent_bytes);
  if (sent_bytes == 0 || result == CURLE_PEER_FAILED_VERIFICATION) throw Unreachable("{}", message);
  throw ConnectionError("{}", message);
}

std::string url_part(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  if (curl_url_get(url, part, &text, CURLU_DEFAULT_PORT) != CURLUE_OK) return {};
  const std::unique_ptr<char, void (*)(void*)> owner(text, curl_free);
  return ascii_lower(text);
}

}  // namespace

std::string Reply::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::string() : found->second;
}

Http::Http(const std::string& certificates) : handle_(curl_easy_init(), curl_easy_cleanup) {
  CURL* curl = handle_.get();
  if (curl == nullptr) throw Error("cannot start libcurl");
  curl_easy_setopt(curl, CURLOPT_USERAGENT, fmt::format("hf2q/{}", version()).c_str());
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, kSilentSeconds);
  curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, kBufferBytes);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
  if (!certificates.empty()) curl_easy_setopt(curl, CURLOPT_CAINFO, certificates.c_str());
}

Reply Http::exchange(const Request& request) {
  const std::string origin = origin_of(request.url);
  const std::string range =
      fmt::format("{}-{}", request.offset, request.end > 0 ? std::to_string(request.end - 1) : "");
  Transfer transfer = {.request = request};
  CURL* curl = handle_.get();
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  set_method(curl, request);
  curl_easy_setopt(curl, CURLOPT_NOPROXY, request.skip_proxy ? "*" : nullptr);
  curl_easy_setopt(curl, CURLOPT_RANGE, range != "0-" ? range.c_str() : nullptr);
  curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER,
                   request.token.empty() ? nullptr : request.token.c_str());
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, milliseconds_left(request));
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);

  const CURLcode result = curl_easy_perform(curl);
  if (transfer.failure) std::rethrow_exception(transfer.failure);
  throw_if_interrupted();
  if (result != CURLE_OK) fail(origin, result, curl);
  transfer.reply.url = request.url;
  char* redirect = nullptr;
  curl_easy_getinfo(curl, CURLINFO_REDIRECT_URL, &redirect);
  if (redirect != nullptr) transfer.reply.redirect = redirect;
  return transfer.reply;
}

std::string origin_of(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0);
  const std::string scheme = url_part(parsed.get(), CURLUPART_SCHEME);
  if (scheme != "http" && scheme != "https")
    throw Error("'{}' is not an HTTP or HTTPS address", url);
  return fmt::format("{}://{}:{}", scheme, url_part(parsed.get(), CURLUPART_HOST),
                     url_part(parsed.get(), CURLUPART_PORT));
}

bool is_visible_ascii(std::string_view token) {
  return std::all_of(token.begin(), token.end(), [](char c) { return c > ' ' && c <= '~'; });
}

}  // namespace hf2q::hub
