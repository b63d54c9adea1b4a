// What replies are stamped with.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hf2q::server {

constexpr size_t kIdDigits = 24;

// `prefix` and that many random hexadecimal digits.
std::string make_id(std::string_view prefix);

// Seconds since 1970.
int64_t unix_time();

}  // namespace hf2q::server
