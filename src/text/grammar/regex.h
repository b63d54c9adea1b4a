// Regular expressions, in the syntax that JavaScript and Python share. Where the two read a class
// such as \w differently, a narrow reading takes the characters that both accept, and a wide one
// those that either does.
#pragma once

#include <string_view>

#include "text/grammar/builder.h"
#include "text/grammar/regex_class.h"

namespace hf2q {

enum class RegexMatch {
  kWhole,
  kAnywhere,  // as in JSON Schema: any text may surround a match that has no ^ or $
};

Rule regex_rule(GrammarBuilder& builder, std::string_view pattern, RegexMatch match,
                Encoding encoding, Reading reading = Reading::kNarrow);

}  // namespace hf2q
