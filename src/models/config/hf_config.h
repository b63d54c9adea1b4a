// config.json, or an object inside it, as a family reads it: by key, with transformers' defaults.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_field.h"

namespace hf2q {

class HfConfig {
 public:
  // `json` must outlive this view and its children.
  explicit HfConfig(const Json& json) : HfConfig(JsonField(json, "config.json")) {}

  // Keys that the config lacks get the values of this JSON object, as they do in transformers. A
  // null stays null.
  void assume(std::string_view defaults);

  bool has(std::string_view key) const { return static_cast<bool>(field(key)); }

  // Without a fallback, an absent key is an error.
  int integer(std::string_view key, std::optional<int> fallback = {}) const;  // not negative
  double real(std::string_view key, std::optional<double> fallback = {}) const;
  bool boolean(std::string_view key, std::optional<bool> fallback = {}) const;
  std::string string(std::string_view key, std::optional<std::string> fallback = {}) const;

  // Of a key that holds a number, or a list of them.
  int first_integer(std::string_view key) const;

  // Empty if absent.
  std::vector<int> integers(std::string_view key) const;
  std::vector<double> reals(std::string_view key) const;
  std::vector<std::string> strings(std::string_view key) const;
  HfConfig child(std::string_view key) const { return HfConfig(field(key)); }

  std::vector<std::string> keys() const;

  // Throws, saying that the key's value is not supported, and why.
  [[noreturn]] void refuse(std::string_view key, std::string_view reason) const;

 private:
  explicit HfConfig(JsonField object);

  JsonField field(std::string_view key) const;

  JsonField object_;
  std::vector<std::shared_ptr<const Json>> defaults_;
};

}  // namespace hf2q
