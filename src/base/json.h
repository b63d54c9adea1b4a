// JSON that keeps its key order. This header is light: a source file that looks inside a value
// includes <nlohmann/json.hpp> itself.
#pragma once

#include <cstdint>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace hf2q {

using Json = nlohmann::ordered_json;

constexpr int kMaxJsonDepth = 128;

// Parses strict JSON, nested at most kMaxJsonDepth deep. Half a character becomes U+FFFD. Errors
// are InputErrors that start with `what`, a name for the text.
Json parse_json(std::string_view text, std::string_view what);

// An upper estimate of the values in a text. An empty array or object counts as two.
struct JsonSize {
  explicit JsonSize(std::string_view text);

  // Of the parsed document, and of one more form of it, such as a template's values.
  uint64_t memory_bytes() const;

  size_t bytes = 0;
  size_t values = 1;
  size_t members_and_containers = 0;
};

// Reads a file as people and Python save it: see `read_text_file`. A bare `NaN` reads as null, and
// `Infinity` as the largest double.
Json read_json_file(const std::filesystem::path& path);

// Compact JSON. Invalid UTF-8 becomes U+FFFD instead of throwing.
std::string dump_json(const Json& value);

// `text` as a JSON string, quotes included.
std::string json_quote(std::string_view text);

}  // namespace hf2q
