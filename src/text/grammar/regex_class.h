// The parts of a regular expression that stand for one character.
#pragma once

#include "text/grammar/char_set.h"
#include "text/grammar/scanner.h"

namespace hf2q {

// Which way to err where validators may differ on a text, or where a rule cannot be exact. What a
// model may write is read narrowly, and what it must avoid is read widely.
enum class Reading {
  kNarrow,  // only what is surely valid
  kWide,    // all that may be valid
};

constexpr Reading opposite(Reading reading) {
  return reading == Reading::kNarrow ? Reading::kWide : Reading::kNarrow;
}

// Reads a dot, a class in brackets, an escape or a plain character.
CharSet take_regex_class(Scanner& scanner, Reading reading);

}  // namespace hf2q
