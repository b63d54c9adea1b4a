#include "models/config/hf_config.h"

#include <cmath>

#include <nlohmann/json.hpp>
#include "base/error.h"

namespace hf2q {
namespace {

int integer_in(const JsonField& field) {
  return static_cast<int>(*field.required().integer(0, INT32_MAX));
}

// transformers 5 saves an infinity as an object.
double real_in(const JsonField& field) {
  if (field.is_object() && field["__float__"].text_or("") == "Infinity") return HUGE_VAL;
  return *field.required().number(-HUGE_VAL, HUGE_VAL);
}

}  // namespace

HfConfig::HfConfig(JsonField object) : object_(std::move(object)) {
  if (object_ && !object_.is_object()) object_.fail_type("an object");
}

void HfConfig::assume(std::string_view defaults) {
  defaults_.push_back(std::make_shared<const Json>(parse_json(defaults, "a family's defaults")));
}

JsonField HfConfig::field(std::string_view key) const {
  for (const std::shared_ptr<const Json>& defaults : defaults_) {
    if (defaults->contains(key) && !object_.json().contains(key)) {
      return JsonField(*defaults, "config.json")[key];
    }
  }
  return object_[key];
}

int HfConfig::integer(std::string_view key, std::optional<int> fallback) const {
  return fallback && !has(key) ? *fallback : integer_in(field(key));
}

double HfConfig::real(std::string_view key, std::optional<double> fallback) const {
  return fallback && !has(key) ? *fallback : real_in(field(key));
}

bool HfConfig::boolean(std::string_view key, std::optional<bool> fallback) const {
  return fallback && !has(key) ? *fallback : *field(key).required().boolean();
}

std::string HfConfig::string(std::string_view key, std::optional<std::string> fallback) const {
  return fallback && !has(key) ? std::move(*fallback) : std::string(field(key).text());
}

int HfConfig::first_integer(std::string_view key) const {
  if (!field(key).json().is_array()) return integer(key);
  const std::vector<int> all = integers(key);
  if (all.empty()) refuse(key, "it must not be empty");
  return all.front();
}

std::vector<int> HfConfig::integers(std::string_view key) const {
  std::vector<int> values;
  for (const JsonField& item : field(key).items()) values.push_back(integer_in(item));
  return values;
}

std::vector<double> HfConfig::reals(std::string_view key) const {
  std::vector<double> values;
  for (const JsonField& item : field(key).items()) values.push_back(real_in(item));
  return values;
}

std::vector<std::string> HfConfig::strings(std::string_view key) const {
  std::vector<std::string> values;
  for (const JsonField& item : field(key).items()) values.push_back(item.text());
  return values;
}

std::vector<std::string> HfConfig::keys() const {
  std::vector<std::string> names;
  for (auto& [name, value] : object_.members()) names.push_back(std::move(name));
  return names;
}

void HfConfig::refuse(std::string_view key, std::string_view reason) const {
  const JsonField value = field(key);
  value.fail(fmt::format("is {:.80}, but {}", value.json_or("absent"), reason));
}

}  // namespace hf2q
