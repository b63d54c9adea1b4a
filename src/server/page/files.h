// The files below page/web, which cmake/embed.cmake compiles into the program.
#pragma once

#include <optional>
#include <string_view>

namespace hf2q::server {

// `path` is as in "markdown/inline.js".
std::optional<std::string_view> page_file(std::string_view path);

}  // namespace hf2q::server
