// Small helpers for text that people read or type.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hf2q {

// `text` with control characters written as escapes, so that it cannot drive a terminal.
std::string printable(std::string_view text);

std::string ascii_lower(std::string_view text);

// `text` without the ASCII white space at its ends.
std::string_view trim(std::string_view text);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

std::string replace_all(std::string text, std::string_view from, std::string_view to);

// Removes `prefix` from `text` if it is there, and says whether it was.
bool consume_prefix(std::string_view& text, std::string_view prefix);

// "1.5 GiB".
std::string format_bytes(uint64_t bytes);

// Reads "512", "8GiB" or "1.5 GB". Throws a UsageError for anything else.
uint64_t parse_bytes(std::string_view text);

}  // namespace hf2q
