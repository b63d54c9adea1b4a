// Rules for the numbers and the strings of a shape. They use no declared rule.
#pragma once

#include "text/grammar/regex.h"
#include "text/grammar/schema/shape.h"

namespace hf2q::schema {

// A number in full, without an exponent, in the fewest digits that read back as it.
std::string plain_decimal(const Json& number);

bool is_supported_divisor(const Json& divisor);

enum class Exponents { kAllowed, kNone };

// Numbers have a bounded number of digits, so that a model cannot go on for ever.
Rule number_rule(GrammarBuilder& builder, const Shape& shape,
                 Exponents exponents = Exponents::kAllowed);

// The ways to write these numbers.
Rule listed_numbers_rule(GrammarBuilder& builder, const Places& numbers,
                         Exponents exponents = Exponents::kAllowed);

// Whether a number meets the shape's bounds and divisors, however many digits it has.
bool number_fits(GrammarBuilder& builder, const Shape& shape, const Json& number);

// Any other format is an annotation.
bool is_known_format(const std::string& name);

// The characters of a string, without quotes.
Rule characters_rule(GrammarBuilder& builder, const Shape& shape, Encoding encoding,
                     Reading reading = Reading::kNarrow);

}  // namespace hf2q::schema
