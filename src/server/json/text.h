// Writes JSON without building a document: `json_object({{"index", 0}, {"text", text}})`.
#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hf2q::server {

// One value, already serialized. Always valid JSON in valid UTF-8.
class JsonText {
 public:
  using Member = std::pair<std::string_view, JsonText>;

  JsonText(std::nullptr_t = nullptr) : text_("null") {}
  JsonText(bool value) : text_(value ? "true" : "false") {}
  JsonText(std::integral auto value) : text_(std::to_string(value)) {}
  JsonText(float value);  // null unless finite
  JsonText(double value);
  JsonText(std::string_view value);
  JsonText(const std::string& value) : JsonText(std::string_view(value)) {}
  JsonText(const char* value) : JsonText(std::string_view(value)) {}

  template <typename T>
  JsonText(const std::optional<T>& value) : JsonText(value ? JsonText(*value) : JsonText()) {}

  // `text` must be valid JSON on one line.
  static JsonText verbatim(std::string text);

  // These two append to an object and to an array.
  JsonText& set(std::string_view key, const JsonText& value);
  JsonText& push(const JsonText& value);

  const std::string& str() const { return text_; }

 private:
  JsonText& append(char closer, std::string_view label, const JsonText& value);

  std::string text_;
};

JsonText json_object(std::initializer_list<JsonText::Member> members = {});
JsonText json_array(std::initializer_list<JsonText> items = {});

template <typename T>
JsonText json_array_of(const std::vector<T>& values) {
  JsonText array = json_array();
  for (const T& value : values) array.push(value);
  return array;
}

JsonText null_if_empty(std::string_view text);

}  // namespace hf2q::server
