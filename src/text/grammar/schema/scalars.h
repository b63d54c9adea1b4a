// Rules for the numbers and the strings of a shape. They use no declared rule.
#pragma once

#include "text/grammar/regex.h"
#include "text/grammar/schema/reader.h"

namespace hf2q::schema {

// A number in full, without an exponent, in the fewest digits that read back as it.
std::string plain_decimal(const Json& number);

// Numbers have a bounded number of digits, so that a model cannot go on for ever.
Rule number_rule(GrammarBuilder& builder, const Reader& reader, const Shape& shape);

// Whether a number meets the shape's bounds and divisors, however many digits it has.
bool number_fits(GrammarBuilder& builder, const Reader& reader, const Shape& shape,
                 const Json& number);

// The characters of a string, without quotes.
Rule characters_rule(GrammarBuilder& builder, const Reader& reader, const Shape& shape,
                     const Spelling& spell, Reading reading = Reading::kNarrow);

}  // namespace hf2q::schema
