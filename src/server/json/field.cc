#include "server/json/field.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "base/work_scope.h"
#include "server/http/error.h"

namespace hf2q::server {
namespace {

constexpr size_t kMaxItems = 100'000;

// A parsed value takes up to 30 times the bytes of its text.
constexpr size_t kMaxValues = 4'000'000;

}  // namespace

struct Field::Document {
  Json root;
  std::map<const Json*, std::set<std::string, std::less<>>> looked_up;
};

Field::Field(std::shared_ptr<Document> document, const Json* value, std::string path)
    : document_(std::move(document)),
      value_(value && !value->is_null() ? value : nullptr),
      path_(std::move(path)) {}

Field Field::parse(std::string_view text, std::string_view what) {
  const JsonSize size(text);
  if (size.values > kMaxValues) {
    throw HttpError(400, fmt::format("{} holds more than {} JSON values", what, kMaxValues));
  }
  reserve_until_done(size.memory_bytes());
  const auto document = std::make_shared<Document>();
  try {
    document->root = parse_json(text, what);
  } catch (const InputError& error) {
    throw HttpError(400, error.what());
  }
  if (!document->root.is_object()) {
    throw HttpError(400, fmt::format("{} must be a JSON object", what));
  }
  return {document, &document->root, ""};
}

Field Field::try_parse(std::string_view text) {
  try {
    return parse(text, "");
  } catch (const HttpError&) {
    return {};
  }
}

bool Field::is_text() const { return value_ && value_->is_string(); }
bool Field::is_boolean() const { return value_ && value_->is_boolean(); }
bool Field::is_array() const { return value_ && value_->is_array(); }
bool Field::is_object() const { return value_ && value_->is_object(); }

const Field& Field::required() const {
  if (!value_) fail("is required");
  return *this;
}

Field Field::operator[](std::string_view key) const {
  if (!value_) return member(key, nullptr);
  if (!is_object()) fail_type("an object");
  if (path_.find_first_of(".[") == path_.npos) document_->looked_up[value_].emplace(key);
  for (const auto& [name, value] : value_->get_ref<const Json::object_t&>()) {
    if (name == key) return member(key, &value);
  }
  return member(key, nullptr);
}

std::vector<std::pair<std::string, Field>> Field::members() const {
  if (!value_) return {};
  if (!is_object()) fail_type("an object");
  std::vector<std::pair<std::string, Field>> members;
  for (const auto& [name, value] : value_->get_ref<const Json::object_t&>()) {
    members.emplace_back(name, member(name, &value));
  }
  return members;
}

std::vector<Field> Field::items() const {
  if (!value_) return {};
  if (!is_array()) fail_type("an array");
  // A field is many times larger than its JSON can be.
  if (value_->size() > kMaxItems) fail(fmt::format("must have at most {} items", kMaxItems));
  std::vector<Field> items;
  for (const Json& item : *value_) {
    items.push_back({document_, &item, fmt::format("{}[{}]", path_, items.size())});
  }
  return items;
}

Field Field::first_item() const {
  return {document_, is_array() && !value_->empty() ? &value_->front() : nullptr, path_ + "[0]"};
}

std::string Field::text() const {
  if (!required().is_text()) fail_type("a string");
  return value_->get_ref<const std::string&>();
}

std::string Field::one_of(Words choices) const {
  std::string word = text();
  if (std::find(choices.begin(), choices.end(), word) == choices.end()) {
    fail(fmt::format("must be {}{}, but is {}", choices.size() > 1 ? "one of " : "",
                     join({choices.begin(), choices.end()}, ", "), json_quote(word.substr(0, 64))));
  }
  return word;
}

std::string Field::object_json() const {
  if (!required().is_object()) fail_type("an object");
  return dump_json(*value_);
}

std::vector<int32_t> Field::indices(int32_t limit) const {
  if (!required().is_array()) fail_type("an array");
  std::vector<int32_t> indices;
  CancellationPoll poll;
  for (const Json& item : *value_) {
    poll.tick();
    const Field field(document_, &item, fmt::format("{}[{}]", path_, indices.size()));
    indices.push_back(static_cast<int32_t>(*field.required().integer(0, limit - 1)));
  }
  return indices;
}

std::string Field::text_or(std::string_view fallback) const {
  return value_ ? text() : std::string(fallback);
}

std::string Field::json_or(std::string_view fallback) const {
  return value_ ? dump_json(*value_) : std::string(fallback);
}

std::optional<bool> Field::boolean() const {
  if (!value_) return std::nullopt;
  if (!value_->is_boolean()) fail_type("true or false");
  return value_->get<bool>();
}

std::optional<int64_t> Field::integer(int64_t minimum, int64_t maximum) const {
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

std::optional<double> Field::number(double minimum, double maximum) const {
  if (!value_) return std::nullopt;
  if (!value_->is_number()) fail_type("a number");
  const double value = value_->get<double>();
  if (!(value >= minimum && value <= maximum)) {
    fail(fmt::format("must be from {} to {}, but is {}", minimum, maximum, value));
  }
  return value;
}

bool Field::is_among(std::string_view values) const {
  const Json array = parse_json(values, "a list of values");
  return value_ && std::find(array.begin(), array.end(), *value_) != array.end();
}

bool Field::operator==(const Field& other) const {
  return value_ && other.value_ && *value_ == *other.value_;
}

std::set<std::string, std::less<>> Field::keys_looked_up() const {
  if (!value_) return {};
  return document_->looked_up[value_];
}

void Field::fail(std::string_view complaint, std::string code) const {
  throw HttpError(400, fmt::format("{} {}", path_, complaint), std::move(code), path_);
}

Field Field::member(std::string_view key, const Json* value) const {
  return {document_, value, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key)};
}

void Field::fail_type(std::string_view expected) const {
  const char* article = is_array() || is_object() ? "an" : "a";
  fail(fmt::format("must be {}, but is {} {}", expected, article, value_->type_name()));
}

}  // namespace hf2q::server
