#include "base/part_name.h"

#include <fmt/format.h>

#include <algorithm>

namespace hf2q {

std::string PartName::str() const {
  return fmt::format("{}-{:05}-of-{:05}.gguf", stem, number, count);
}

std::optional<PartName> parse_part_name(std::string_view name) {
  constexpr std::string_view kSuffix = "-#####-of-#####.gguf";
  if (name.size() < kSuffix.size()) return std::nullopt;
  const size_t stem_size = name.size() - kSuffix.size();
  const std::string suffix(name.substr(stem_size));
  const auto fits = [](char c, char pattern) {
    return pattern == '#' ? c >= '0' && c <= '9' : c == pattern;
  };
  if (!std::equal(suffix.begin(), suffix.end(), kSuffix.begin(), fits)) return std::nullopt;
  return PartName{.stem = std::string(name.substr(0, stem_size)),
                  .number = std::stoi(suffix.substr(1)),
                  .count = std::stoi(suffix.substr(suffix.rfind('-') + 1))};
}

}  // namespace hf2q
