// The name of one file of a split GGUF: "model-00001-of-00003.gguf".
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hf2q {

struct PartName {
  std::string stem;  // "model", after any folders
  int number = 0;    // from 1
  int count = 0;

  std::string str() const;
};

// Nothing if the name has no part numbers.
std::optional<PartName> parse_part_name(std::string_view name);

}  // namespace hf2q
