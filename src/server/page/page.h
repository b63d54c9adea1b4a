// Serves the chat page. It is an ordinary client of the API, so its files hold nothing private.
#pragma once

#include <optional>
#include <string_view>

#include "server/http/exchange.h"

namespace hf2q::server {

// The page is at "/", and the files that it loads are below this.
constexpr std::string_view kPagePathPrefix = "/page/";

void serve_page(HttpExchange& exchange);

// A file below page/web, such as "chat.js", which cmake/embed.cmake compiles into the program.
std::optional<std::string_view> page_file(std::string_view path);

}  // namespace hf2q::server
