#include "models/config/hf_config.h"

#include <cmath>

#include "base/error.h"

namespace hf2q {
namespace {

int integer_in(const JsonField& field) {
  return static_cast<int>(*field.required().integer(0, INT32_MAX));
}

double real_in(const JsonField& field) { return *field.required().number(-HUGE_VAL, HUGE_VAL); }

}  // namespace

HfConfig::HfConfig(JsonField object) : object_(std::move(object)) {
  if (object_ && !object_.is_object()) object_.fail_type("an object");
}

int HfConfig::integer(std::string_view key, std::optional<int> fallback) const {
  return fallback && !has(key) ? *fallback : integer_in(object_[key]);
}

double HfConfig::real(std::string_view key, std::optional<double> fallback) const {
  return fallback && !has(key) ? *fallback : real_in(object_[key]);
}

bool HfConfig::boolean(std::string_view key, std::optional<bool> fallback) const {
  return fallback && !has(key) ? *fallback : *object_[key].required().boolean();
}

std::string HfConfig::string(std::string_view key, std::optional<std::string> fallback) const {
  return fallback && !has(key) ? std::move(*fallback) : std::string(object_[key].text());
}

std::vector<int> HfConfig::integers(std::string_view key) const {
  std::vector<int> values;
  for (const JsonField& item : object_[key].items()) values.push_back(integer_in(item));
  return values;
}

std::vector<double> HfConfig::reals(std::string_view key) const {
  std::vector<double> values;
  for (const JsonField& item : object_[key].items()) values.push_back(real_in(item));
  return values;
}

std::vector<std::string> HfConfig::strings(std::string_view key) const {
  std::vector<std::string> values;
  for (const JsonField& item : object_[key].items()) values.push_back(item.text());
  return values;
}

std::vector<std::string> HfConfig::keys() const {
  std::vector<std::string> names;
  for (auto& [name, value] : object_.members()) names.push_back(std::move(name));
  return names;
}

void HfConfig::refuse(std::string_view key, std::string_view reason) const {
  const JsonField field = object_[key];
  field.fail(fmt::format("is {:.80}, but {}", field.json_or("absent"), reason));
}

}  // namespace hf2q
