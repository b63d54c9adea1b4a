// Typed reading of a request's JSON. Whatever is wrong throws a 400 that gives the field's path, as
// in "messages[2].role". A null counts as absent.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace hf2q::server {

// A place in a document, which may hold nothing. Keeps the document alive.
class Field {
 public:
  using Words = std::initializer_list<std::string_view>;

  Field() = default;  // absent

  // The root of `text`, which must be a JSON object. `what` names the text in errors.
  static Field parse(std::string_view text, std::string_view what);

  // As `parse`, but gives an absent field instead of throwing.
  static Field try_parse(std::string_view text);

  explicit operator bool() const { return value_ != nullptr; }
  bool is_text() const;
  bool is_boolean() const;
  bool is_array() const;
  bool is_object() const;
  const std::string& path() const { return path_; }

  // Throws if absent.
  const Field& required() const;

  // An absent field has no members and no items.
  Field operator[](std::string_view key) const;
  std::vector<std::pair<std::string, Field>> members() const;
  std::vector<Field> items() const;
  Field first_item() const;

  // These throw if absent.
  std::string text() const;
  std::string one_of(Words choices) const;
  std::string object_json() const;

  // An array of integers in [0, limit).
  std::vector<int32_t> indices(int32_t limit) const;

  std::string text_or(std::string_view fallback) const;
  std::string json_or(std::string_view fallback) const;
  std::optional<bool> boolean() const;
  std::optional<int64_t> integer(int64_t minimum, int64_t maximum) const;
  std::optional<double> number(double minimum, double maximum) const;

  // Whether it equals an item of a JSON array, such as "[0, false]".
  bool is_among(std::string_view values) const;
  bool operator==(const Field& other) const;

  // The keys that have been looked up in this object, found or not. They are kept only for the root
  // and its members.
  std::set<std::string, std::less<>> keys_looked_up() const;

  // `complaint` follows the path, as in "must not be empty".
  [[noreturn]] void fail(std::string_view complaint, std::string code = {}) const;

 private:
  struct Document;

  Field(std::shared_ptr<Document> document, const Json* value, std::string path);
  Field member(std::string_view key, const Json* value) const;
  [[noreturn]] void fail_type(std::string_view expected) const;

  std::shared_ptr<Document> document_;
  const Json* value_ = nullptr;
  std::string path_;
};

}  // namespace hf2q::server
