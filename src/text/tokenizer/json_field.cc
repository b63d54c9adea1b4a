#include "text/tokenizer/json_field.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"

namespace hf2q {

JsonField JsonField::operator[](const std::string& key) const {
  static const Json kNull;
  if (!is_null() && !value_->is_object()) fail_type("an object");
  const auto found = value_->find(key);
  JsonField field(found == value_->end() ? kNull : *found, file_);
  field.path_ = path_.empty() ? key : path_ + "." + key;
  return field;
}

JsonField JsonField::operator[](size_t index) const {
  if (index >= length()) fail(fmt::format("should have at least {} entries", index + 1));
  JsonField field((*value_)[index], file_);
  field.path_ = fmt::format("{}[{}]", path_, index);
  return field;
}

bool JsonField::is_null() const { return value_->is_null(); }

const std::string& JsonField::string() const {
  if (!value_->is_string()) fail_type("a string");
  return value_->get_ref<const std::string&>();
}

int64_t JsonField::id() const {
  if (!value_->is_number_integer() || value_->get<int64_t>() < 0) fail_type("a token id");
  return value_->get<int64_t>();
}

bool JsonField::boolean_or(bool fallback) const {
  if (is_null()) return fallback;
  if (!value_->is_boolean()) fail_type("true or false");
  return value_->get<bool>();
}

size_t JsonField::length() const {
  if (!is_null() && !value_->is_array()) fail_type("a list");
  return value_->size();
}

void JsonField::fail(std::string_view problem) const {
  throw InputError("{}: {} {}", file_, path_.empty() ? "the whole file" : printable(path_),
                   printable(problem));
}

void JsonField::fail_type(std::string_view expected) const {
  const std::string found = is_null()             ? "missing or null"
                            : value_->is_number() ? "the number " + dump_json(*value_)
                                                  : fmt::format("of type {}", value_->type_name());
  fail(fmt::format("should be {}, but is {}", expected, found));
}

JsonDocument::JsonDocument(const std::filesystem::path& folder, const std::string& name)
    : json_(std::make_shared<Json>(exists(folder / name) ? read_json_file(folder / name) : Json())),
      root_(*json_, name) {}

}  // namespace hf2q
