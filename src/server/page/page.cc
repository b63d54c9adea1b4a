#include "server/page/page.h"

#include "server/http/error.h"

namespace hf2q::server {
namespace {

// The page builds nothing active from a model's text. Should it ever, the browser still runs only
// our scripts, parses no string as HTML, and contacts no other host.
constexpr std::string_view kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

std::string_view content_type(std::string_view path) {
  if (path.ends_with(".html")) return "text/html; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".svg")) return "image/svg+xml";
  return "application/octet-stream";
}

}  // namespace

void serve_page(HttpExchange& exchange) {
  std::string_view path = exchange.head().path;
  path = path == "/" ? "index.html" : path.substr(kPagePathPrefix.size());
  const auto bytes = page_file(path);
  if (!bytes) throw HttpError(404, "the page has no such file");
  exchange.add_header("Content-Security-Policy", kPolicy);
  // The policy does not cover looking up a link's host before it is clicked.
  exchange.add_header("X-DNS-Prefetch-Control", "off");
  // After an upgrade, a browser must not mix old modules with new.
  exchange.add_header("Cache-Control", "no-cache");
  exchange.respond(200, content_type(path), *bytes);
}

}  // namespace hf2q::server
