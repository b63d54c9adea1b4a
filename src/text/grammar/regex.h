// Regular expressions, in the syntax that JavaScript and Python share. Where the two read a class
// such as \w differently, it takes only the characters that both would accept.
#pragma once

#include <functional>
#include <string_view>

#include "text/grammar/builder.h"

namespace hf2q {

// How one character of a set is written: as itself, or escaped for a JSON string.
using Spelling = std::function<Rule(const CharSet&)>;

enum class RegexMatch {
  kWhole,
  kAnywhere,  // as in JSON Schema: any text may surround a match that has no ^ or $
};

Rule regex_rule(GrammarBuilder& builder, std::string_view pattern, RegexMatch match,
                const Spelling& spell);

}  // namespace hf2q
