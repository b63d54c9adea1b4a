#include "models/config/hf_config.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/error.h"

namespace hf2q {
namespace {

[[noreturn]] void wrong_type(const std::string& name, std::string_view expected,
                             const Json& found) {
  throw InputError("config.json: {} should be {}, but is the {} {:.60}", name, expected,
                   found.type_name(), dump_json(found));
}

void read(const Json& json, const std::string& name, double& value) {
  if (!json.is_number()) wrong_type(name, "a number", json);
  value = json.get<double>();
}

void read(const Json& json, const std::string& name, int& value) {
  const double number = json.is_number() ? json.get<double>() : -1;
  if (number < 0 || number > INT32_MAX || number != std::floor(number)) {
    wrong_type(name, "a whole number from 0 to 2147483647", json);
  }
  value = static_cast<int>(number);
}

void read(const Json& json, const std::string& name, bool& value) {
  if (!json.is_boolean()) wrong_type(name, "true or false", json);
  value = json.get<bool>();
}

void read(const Json& json, const std::string& name, std::string& value) {
  if (!json.is_string()) wrong_type(name, "a string", json);
  value = json.get<std::string>();
}

template <typename Element>
void read(const Json& json, const std::string& name, std::vector<Element>& values) {
  if (!json.is_array()) wrong_type(name, "a list", json);
  for (const Json& element : json) read(element, "each entry of " + name, values.emplace_back());
}

}  // namespace

HfConfig::HfConfig(const Json& json, std::string path) : json_(&json), path_(std::move(path)) {
  if (!json.is_object()) wrong_type(path_.empty() ? "the file" : path_, "an object", json);
  if (!path_.empty()) path_ += '.';
}

const Json* HfConfig::find(std::string_view key) const {
  const auto found = json_->find(std::string(key));
  return found == json_->end() || found->is_null() ? nullptr : &*found;
}

template <typename Type>
Type HfConfig::get(std::string_view key, std::optional<Type> fallback) const {
  const std::string name = path_ + std::string(key);
  const Json* json = find(key);
  if (json == nullptr && fallback) return *fallback;
  if (json == nullptr) throw InputError("config.json has no value for {}", name);
  Type value{};
  read(*json, name, value);
  return value;
}

int HfConfig::integer(std::string_view key, std::optional<int> fallback) const {
  return get(key, fallback);
}

double HfConfig::real(std::string_view key, std::optional<double> fallback) const {
  return get(key, fallback);
}

bool HfConfig::boolean(std::string_view key, std::optional<bool> fallback) const {
  return get(key, fallback);
}

std::string HfConfig::string(std::string_view key, std::optional<std::string> fallback) const {
  return get(key, std::move(fallback));
}

std::vector<int> HfConfig::integers(std::string_view key) const {
  return get(key, std::optional(std::vector<int>()));
}

std::vector<double> HfConfig::reals(std::string_view key) const {
  return get(key, std::optional(std::vector<double>()));
}

std::vector<std::string> HfConfig::strings(std::string_view key) const {
  return get(key, std::optional(std::vector<std::string>()));
}

HfConfig HfConfig::child(std::string_view key) const {
  static const Json empty = Json::object();
  return HfConfig(has(key) ? *find(key) : empty, path_ + std::string(key));
}

std::vector<std::string> HfConfig::keys() const {
  std::vector<std::string> names;
  for (auto member = json_->begin(); member != json_->end(); ++member)
    names.push_back(member.key());
  return names;
}

void HfConfig::refuse(std::string_view key, std::string_view reason) const {
  throw InputError("config.json: {}{} is {:.80}, but {}", path_, key,
                   has(key) ? dump_json(*find(key)) : "absent", reason);
}

}  // namespace hf2q
