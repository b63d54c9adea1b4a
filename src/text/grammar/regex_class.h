// The parts of a regular expression that stand for one character.
#pragma once

#include "text/grammar/char_set.h"
#include "text/grammar/scanner.h"

namespace hf2q {

// Reads a dot, a class in brackets, an escape or a plain character.
CharSet take_regex_class(Scanner& scanner);

}  // namespace hf2q
