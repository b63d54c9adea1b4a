// The files behind the images that a request names. Each function throws an InputError whose text
// completes "the image cannot be used: ".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/http/socket.h"

namespace hf2q::server {

bool is_data_uri(std::string_view url);

// The media type is not read, since clients often get it wrong.
std::string read_data_uri(std::string_view uri);

bool is_web_address(std::string_view url);

// Follows redirects, to web addresses only.
std::string fetch_image(std::string url, uint64_t max_bytes, Deadline deadline);

}  // namespace hf2q::server
