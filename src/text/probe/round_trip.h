// Checks a syntax against text that is known to be right.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "text/reply/rules.h"

namespace hf2q {

class RoundTrip {
 public:
  // `index` and `syntax` must outlive this.
  RoundTrip(const TokenIndex& index, const CallSyntax& syntax, const std::vector<Tool>& tools);

  // Whether the grammar accepts `text` as all of a reply's calls, and the reader finds these in it.
  bool gives(std::string_view text, const std::vector<ToolCall>& calls) const;

 private:
  std::shared_ptr<const ReplyRules> rules_;  // null if the syntax cannot even name the tools
};

}  // namespace hf2q
