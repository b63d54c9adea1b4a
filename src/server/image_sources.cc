#include "server/image_sources.h"

#include "base/base64.h"
#include "base/error.h"
#include "base/strings.h"
#include "base/work_scope.h"
#include "hub/http.h"

namespace hf2q::server {
namespace {

constexpr int kMaxRedirects = 5;

bool has_scheme(std::string_view url, std::string_view scheme) {
  return ascii_lower(url.substr(0, scheme.size())) == scheme;
}

// libcurl's clock runs on while the process is stopped, so an attempt that fails after a stop
// is repeated.
hub::Reply get(hub::Http& http, const std::string& url, const hub::Sink& sink, std::string& file,
               Deadline deadline) {
  constexpr std::chrono::milliseconds kSlack(500);
  while (true) {
    const auto limit = std::chrono::steady_clock::now() + (deadline - Deadline::clock::now());
    try {
      return http.exchange({.url = url, .sink = sink, .deadline = limit});
    } catch (const Error& error) {
      const auto left = deadline - Deadline::clock::now();
      const auto stopped = left - (limit - std::chrono::steady_clock::now());
      if (stopped < kSlack || left < kSlack) throw InputError("{}", error.what());
      file.clear();
    }
  }
}

}  // namespace

bool is_data_uri(std::string_view url) { return has_scheme(url, "data:"); }

std::string read_data_uri(std::string_view uri) {
  const size_t comma = uri.find(',');
  if (comma == uri.npos || !ascii_lower(uri.substr(0, comma)).ends_with(";base64")) {
    throw InputError("a data URI must start as data:image/png;base64, does");
  }
  return decode_base64(uri.substr(comma + 1));
}

bool is_web_address(std::string_view url) {
  return has_scheme(url, "http://") || has_scheme(url, "https://");
}

std::string fetch_image(std::string url, uint64_t max_bytes, Deadline deadline) {
  std::string file;
  const hub::Sink sink = [&](std::string_view bytes) {
    if (file.size() + bytes.size() > max_bytes) {
      throw InputError("it is larger than the {} that this request may still fetch",
                       format_bytes(max_bytes));
    }
    throw_if_cancelled();
    reserve_until_done(2 * bytes.size());  // a growing string doubles
    file += bytes;
  };
  hub::Http http("");
  for (int redirects = 0; redirects <= kMaxRedirects; ++redirects) {
    const hub::Reply reply = get(http, url, sink, file, deadline);
    if (reply.succeeded()) return file;
    if (reply.redirect.empty()) throw InputError("its address answered {}", reply.status);
    url = reply.redirect;
  }
  throw InputError("its address redirects more than {} times", kMaxRedirects);
}

}  // namespace hf2q::server
