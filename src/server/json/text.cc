#include "server/json/text.h"

#include <cmath>

#include "base/error.h"
#include "base/json.h"

namespace hf2q::server {

JsonText::JsonText(float value) : text_(std::isfinite(value) ? fmt::format("{}", value) : "null") {}

JsonText::JsonText(double value)
    : text_(std::isfinite(value) ? fmt::format("{}", value) : "null") {}

JsonText::JsonText(std::string_view value) : text_(json_quote(value)) {}

JsonText JsonText::verbatim(std::string text) {
  JsonText value;
  value.text_ = std::move(text);
  return value;
}

JsonText& JsonText::set(std::string_view key, const JsonText& value) {
  return append('}', json_quote(key) + ':', value);
}

JsonText& JsonText::push(const JsonText& value) { return append(']', "", value); }

JsonText& JsonText::append(char closer, std::string_view label, const JsonText& value) {
  HF2Q_CHECK(text_.back() == closer);
  text_.pop_back();
  if (text_.size() > 1) text_ += ',';
  text_.append(label).append(value.text_) += closer;
  return *this;
}

JsonText json_object(std::initializer_list<JsonText::Member> members) {
  JsonText object = JsonText::verbatim("{}");
  for (const auto& [key, value] : members) object.set(key, value);
  return object;
}

JsonText json_array(std::initializer_list<JsonText> items) {
  JsonText array = JsonText::verbatim("[]");
  for (const JsonText& item : items) array.push(item);
  return array;
}

JsonText null_if_empty(std::string_view text) { return text.empty() ? JsonText() : text; }

}  // namespace hf2q::server
