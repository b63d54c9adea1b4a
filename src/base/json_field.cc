#include "base/json_field.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "base/work_scope.h"

namespace hf2q {
namespace {

constexpr size_t kMaxItems = 100'000;

}  // namespace

struct JsonField::Document {
  std::string file;
  Thrower thrower = nullptr;  // in place of `file`, for a request
  Json owned_root;
  std::map<const Json*, std::set<std::string, std::less<>>> looked_up;
};

JsonField::JsonField(std::shared_ptr<Document> document, const Json* value, std::string path)
    : document_(std::move(document)),
      value_(value && !value->is_null() ? value : nullptr),
      path_(std::move(path)) {}

JsonField::JsonField(const Json& root, std::string file)
    : JsonField(std::make_shared<Document>(), &root, "") {
  document_->file = std::move(file);
}

JsonField JsonField::of_file(const std::filesystem::path& folder, const std::string& name) {
  const auto document = std::make_shared<Document>();
  document->file = name;
  if (exists(folder / name)) document->owned_root = read_json_file(folder / name);
  return {document, &document->owned_root, ""};
}

JsonField JsonField::of_request(Json root, Thrower thrower) {
  const auto document = std::make_shared<Document>();
  document->thrower = thrower;
  document->owned_root = std::move(root);
  return {document, &document->owned_root, ""};
}

bool JsonField::is_text() const { return value_ && value_->is_string(); }
bool JsonField::is_boolean() const { return value_ && value_->is_boolean(); }
bool JsonField::is_array() const { return value_ && value_->is_array(); }
bool JsonField::is_object() const { return value_ && value_->is_object(); }

const Json& JsonField::json() const {
  static const Json kNull;
  return value_ ? *value_ : kNull;
}

const JsonField& JsonField::required() const {
  if (!value_) fail("is required");
  return *this;
}

JsonField JsonField::operator[](std::string_view key) const {
  if (!value_) return member(key, nullptr);
  if (!is_object()) fail_type("an object");
  if (document_->thrower && path_.find_first_of(".[") == path_.npos) {
    document_->looked_up[value_].emplace(key);
  }
  for (const auto& [name, value] : value_->get_ref<const Json::object_t&>()) {
    if (name == key) return member(key, &value);
  }
  return member(key, nullptr);
}

std::vector<std::pair<std::string, JsonField>> JsonField::members() const {
  if (!value_) return {};
  if (!is_object()) fail_type("an object");
  std::vector<std::pair<std::string, JsonField>> members;
  for (const auto& [name, value] : value_->get_ref<const Json::object_t&>()) {
    members.emplace_back(name, member(name, &value));
  }
  return members;
}

std::vector<JsonField> JsonField::items() const {
  // A field is many times larger than its JSON can be.
  if (length() > kMaxItems) fail(fmt::format("must have at most {} items", kMaxItems));
  std::vector<JsonField> items;
  for (size_t i = 0; i < length(); ++i) items.push_back((*this)[i]);
  return items;
}

JsonField JsonField::first_item() const {
  return {document_, is_array() && !value_->empty() ? &value_->front() : nullptr, path_ + "[0]"};
}

size_t JsonField::length() const {
  if (!value_) return 0;
  if (!is_array()) fail_type("an array");
  return value_->size();
}

JsonField JsonField::operator[](size_t index) const {
  if (index >= length()) fail(fmt::format("must have at least {} items", index + 1));
  return {document_, &(*value_)[index], fmt::format("{}[{}]", path_, index)};
}

const std::string& JsonField::text() const {
  if (!required().is_text()) fail_type("a string");
  return value_->get_ref<const std::string&>();
}

std::string JsonField::one_of(Words choices) const {
  std::string word = text();
  if (std::find(choices.begin(), choices.end(), word) == choices.end()) {
    fail(fmt::format("must be {}{}, but is {}", choices.size() > 1 ? "one of " : "",
                     join({choices.begin(), choices.end()}, ", "), json_quote(word.substr(0, 64))));
  }
  return word;
}

std::string JsonField::object_json() const {
  if (!required().is_object()) fail_type("an object");
  return dump_json(*value_);
}

int64_t JsonField::index(int64_t limit) const { return *required().integer(0, limit - 1); }

std::vector<int32_t> JsonField::indices(int32_t limit) const {
  if (!required().is_array()) fail_type("an array");
  std::vector<int32_t> indices;
  CancellationPoll poll;
  for (size_t i = 0; i < length(); ++i) {
    poll.tick();
    indices.push_back(static_cast<int32_t>((*this)[i].index(limit)));
  }
  return indices;
}

std::string JsonField::text_or(std::string_view fallback) const {
  return value_ ? text() : std::string(fallback);
}

std::string JsonField::json_or(std::string_view fallback) const {
  return value_ ? dump_json(*value_) : std::string(fallback);
}

std::optional<bool> JsonField::boolean() const {
  if (!value_) return std::nullopt;
  if (!value_->is_boolean()) fail_type("true or false");
  return value_->get<bool>();
}

std::optional<int64_t> JsonField::integer(int64_t minimum, int64_t maximum) const {
  if (!value_) return std::nullopt;
  if (!value_->is_number()) fail_type("an integer");
  // Some languages write every number as a float, so 3.0 is taken wherever it is exact.
  const double real = value_->get<double>();
  const bool exact = value_->is_number_float()
                         ? real == std::trunc(real) && std::abs(real) <= 0x1p53
                         : !value_->is_number_unsigned() || value_->get<uint64_t>() <= INT64_MAX;
  if (!exact || value_->get<int64_t>() < minimum || value_->get<int64_t>() > maximum) {
    fail(fmt::format("must be an integer from {} to {}, but is {}", minimum, maximum, json_or("")));
  }
  return value_->get<int64_t>();
}

std::optional<double> JsonField::number(double minimum, double maximum) const {
  if (!value_) return std::nullopt;
  if (!value_->is_number()) fail_type("a number");
  const double value = value_->get<double>();
  if (!(value >= minimum && value <= maximum)) {
    fail(fmt::format("must be from {} to {}, but is {}", minimum, maximum, value));
  }
  return value;
}

bool JsonField::is_among(std::string_view values) const {
  const Json array = parse_json(values, "a list of values");
  return value_ && std::find(array.begin(), array.end(), *value_) != array.end();
}

bool JsonField::operator==(const JsonField& other) const {
  return value_ && other.value_ && *value_ == *other.value_;
}

std::set<std::string, std::less<>> JsonField::keys_looked_up() const {
  if (!value_) return {};
  return document_->looked_up[value_];
}

void JsonField::fail(std::string_view complaint, std::string code) const {
  if (document_ && document_->thrower) document_->thrower(path_, complaint, std::move(code));
  throw InputError("{}{} {}", document_ ? document_->file + ": " : "",
                   path_.empty() ? "the whole file" : printable(path_), printable(complaint));
}

JsonField JsonField::member(std::string_view key, const Json* value) const {
  return {document_, value, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key)};
}

void JsonField::fail_type(std::string_view expected) const {
  required();
  const char* article = is_array() || is_object() ? "an" : "a";
  // A request's value is not sent back to the client that has it.
  const std::string value = document_->thrower ? "" : fmt::format(" ({:.60})", dump_json(*value_));
  fail(fmt::format("must be {}, but is {} {}{}", expected, article, value_->type_name(), value));
}

}  // namespace hf2q
