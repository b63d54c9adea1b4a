// Text that remembers which parts came from a user, so that a marker quoted in a message can never
// become a control token.
#pragma once

#include <string>
#include <vector>

namespace hf2q {

struct Prompt {
  struct Range {
    size_t begin = 0;
    size_t end = 0;
  };

  std::string text;
  std::vector<Range> plain;  // bytes of messages and tools, in rising order; the rest is template
};

}  // namespace hf2q
