// A typed view of config.json, or of an object inside it. A null counts as absent, and errors name
// the key and what was found there.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace hf2q {

class HfConfig {
 public:
  // `json` must outlive this view and its children.
  explicit HfConfig(const Json& json, std::string path = "");

  bool has(std::string_view key) const { return find(key) != nullptr; }

  // Without a fallback, an absent key is an error.
  int integer(std::string_view key, std::optional<int> fallback = {}) const;  // not negative
  double real(std::string_view key, std::optional<double> fallback = {}) const;
  bool boolean(std::string_view key, std::optional<bool> fallback = {}) const;
  std::string string(std::string_view key, std::optional<std::string> fallback = {}) const;

  // Empty if absent.
  std::vector<int> integers(std::string_view key) const;
  std::vector<double> reals(std::string_view key) const;
  std::vector<std::string> strings(std::string_view key) const;
  HfConfig child(std::string_view key) const;

  std::vector<std::string> keys() const;

  // Throws, saying that the key's value is not supported, and why.
  [[noreturn]] void refuse(std::string_view key, std::string_view reason) const;

 private:
  const Json* find(std::string_view key) const;

  template <typename Type>
  Type get(std::string_view key, std::optional<Type> fallback) const;

  const Json* json_;
  std::string path_;  // "text_config."
};

}  // namespace hf2q
