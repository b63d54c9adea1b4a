#include "cli/command.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"

namespace hf2q {

std::vector<Flag> joined(std::vector<Flag> flags, const std::vector<Flag>& more) {
  flags.insert(flags.end(), more.begin(), more.end());
  return flags;
}

int choice_of(std::string_view flag, const std::string& word,
              const std::vector<std::string>& choices) {
  const auto found = std::find(choices.begin(), choices.end(), word);
  if (found == choices.end()) {
    throw UsageError("{} takes one of {}, not \"{}\"", flag, join(choices, ", "), word);
  }
  return static_cast<int>(found - choices.begin());
}

}  // namespace hf2q
