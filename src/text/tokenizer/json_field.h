// A place in one of a checkpoint's JSON files. Reading it as the wrong type is an InputError that
// names the file, the key and the type found. A missing key, or a missing file, reads as null.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/json.h"

namespace hf2q {

class JsonField {
 public:
  // `document` must outlive the field and those made from it.
  JsonField(const Json& document, std::string file) : value_(&document), file_(std::move(file)) {}

  JsonField operator[](const std::string& key) const;
  JsonField operator[](size_t index) const;

  const Json& json() const { return *value_; }
  bool is_null() const;

  const std::string& string() const;
  int64_t id() const;  // not negative
  bool boolean_or(bool fallback) const;
  size_t length() const;  // of a list; null has none

  // Throws "<file>: <key> <problem>".
  [[noreturn]] void fail(std::string_view problem) const;
  [[noreturn]] void fail_type(std::string_view expected) const;

 private:
  const Json* value_;
  std::string file_;
  std::string path_;
};

// One of a checkpoint's JSON files, which may be absent.
class JsonDocument {
 public:
  JsonDocument(const std::filesystem::path& folder, const std::string& name);

  const JsonField& root() const { return root_; }
  JsonField operator[](const std::string& key) const { return root_[key]; }

 private:
  std::shared_ptr<const Json> json_;
  JsonField root_;
};

}  // namespace hf2q
