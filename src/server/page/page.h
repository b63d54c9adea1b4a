// Serves the chat page. It is an ordinary client of the API, so its files hold nothing private.
#pragma once

#include <string_view>

#include "server/http/exchange.h"

namespace hf2q::server {

// The page is at "/", and the files that it loads are below this.
constexpr std::string_view kPagePathPrefix = "/page/";

void serve_page(HttpExchange& exchange);

}  // namespace hf2q::server
