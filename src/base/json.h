// JSON that keeps its key order. This header is light: a source file that looks inside a value
// includes <nlohmann/json.hpp> itself.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace hf2q {

using Json = nlohmann::ordered_json;

constexpr int kMaxJsonDepth = 128;

// Parses strict JSON, nested at most kMaxJsonDepth deep. Errors are InputErrors that start with
// `what`, a name for the text.
Json parse_json(std::string_view text, std::string_view what);

// Reads a file as people and Python save it: see `read_text_file`. A bare `NaN` reads as null, and
// `Infinity` as the largest double.
Json read_json_file(const std::filesystem::path& path);

// Compact JSON. Invalid UTF-8 becomes U+FFFD instead of throwing.
std::string dump_json(const Json& value);

// `text` as a JSON string, quotes included.
std::string json_quote(std::string_view text);

}  // namespace hf2q
