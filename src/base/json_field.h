// Typed reading of JSON, in a request or in a file. Whatever is wrong throws an error that gives
// the field's path, as in "messages[2].role". A null counts as absent.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace hf2q {

// A place in a document, which may hold nothing. Keeps the document alive.
class JsonField {
 public:
  using Words = std::initializer_list<std::string_view>;

  // Throws a request's error. The arguments are as for `fail`.
  using Thrower = void (*)(const std::string& path, std::string_view complaint, std::string code);

  JsonField() = default;  // absent

  // The root of a file, which must outlive its fields. Errors are InputErrors that name `file`.
  JsonField(const Json& root, std::string file);

  // As that, for a file yet to be read. It is absent if there is no such file.
  static JsonField of_file(const std::filesystem::path& folder, const std::string& name);

  static JsonField of_request(Json root, Thrower thrower);

  explicit operator bool() const { return value_ != nullptr; }
  bool is_text() const;
  bool is_boolean() const;
  bool is_array() const;
  bool is_object() const;
  const std::string& path() const { return path_; }
  const Json& json() const;  // null if absent

  // Throws if absent.
  const JsonField& required() const;

  // An absent field has no members and no items.
  JsonField operator[](std::string_view key) const;
  std::vector<std::pair<std::string, JsonField>> members() const;
  std::vector<JsonField> items() const;  // refuses a very long array
  JsonField first_item() const;

  // For an array of any length. Throws if there is no such item.
  size_t length() const;
  JsonField operator[](size_t index) const;

  // These throw if absent.
  const std::string& text() const;  // in the document
  std::string one_of(Words choices) const;
  std::string object_json() const;
  int64_t index(int64_t limit = INT64_MAX) const;     // an integer in [0, limit)
  std::vector<int32_t> indices(int32_t limit) const;  // an array of those

  std::string text_or(std::string_view fallback) const;
  std::string json_or(std::string_view fallback) const;
  std::optional<bool> boolean() const;
  std::optional<int64_t> integer(int64_t minimum, int64_t maximum) const;
  std::optional<double> number(double minimum, double maximum) const;

  // Whether it equals an item of a JSON array, such as "[0, false]".
  bool is_among(std::string_view values) const;
  bool operator==(const JsonField& other) const;

  // The keys that have been looked up in this object, found or not. They are kept only for a
  // request's root and its members.
  std::set<std::string, std::less<>> keys_looked_up() const;

  // `complaint` follows the path, as in "must not be empty". `code` is for a request's client.
  [[noreturn]] void fail(std::string_view complaint, std::string code = {}) const;
  [[noreturn]] void fail_type(std::string_view expected) const;

 private:
  struct Document;

  JsonField(std::shared_ptr<Document> document, const Json* value, std::string path);
  JsonField member(std::string_view key, const Json* value) const;

  std::shared_ptr<Document> document_;
  const Json* value_ = nullptr;
  std::string path_;
};

}  // namespace hf2q
