#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/error.h"
#include "base/strings.h"
#include "text/grammar/schema/scalars.h"

namespace hf2q::schema {
namespace {

constexpr size_t kIntegerDigits = 19;
constexpr size_t kFractionDigits = 20;
constexpr size_t kDigitsBeforePoint = 15;  // a double holds these exactly

struct Decimal {
  explicit Decimal(const Json& number) {
    const std::string text = plain_decimal(number);
    std::string_view digits = text;
    is_negative = consume_prefix(digits, "-");
    const size_t point = digits.find('.');
    whole = digits.substr(0, point);
    if (point != std::string_view::npos) fraction = digits.substr(point + 1);
  }

  bool is_negative;
  std::string whole;
  std::string fraction;  // with no zero at the end
};

class NumberRules {
 public:
  NumberRules(GrammarBuilder& builder, const Reader& reader) : b_(builder), reader_(reader) {}

  Rule build(const Shape& shape) {
    size_t integer_digits = kIntegerDigits;
    size_t fraction_digits = kFractionDigits;
    for (const Bound& bound : shape.bounds) {
      const Decimal limit(*bound.number);
      if (bound.is_lower == limit.is_negative) continue;
      // The bound keeps numbers away from zero, so they may need more digits.
      integer_digits = std::max(integer_digits, limit.whole.size() + 1);
      fraction_digits = std::max(fraction_digits, limit.fraction.size() + 1);
    }
    Rule rule = whole(integer_digits);
    if (shape.types & kFraction) {
      const Rule fraction = b_.sequence({b_.literal("."), digits(1, fraction_digits)});
      rule = b_.choice({rule, b_.sequence({whole(kDigitsBeforePoint), fraction})});
    }
    return constrained(rule, shape);
  }

  bool fits(const Shape& shape, const Json& number) {
    const std::string text = plain_decimal(number);
    std::string_view magnitude = text;
    consume_prefix(magnitude, "-");
    return b_.matches(constrained(b_.literal(magnitude), shape), text);
  }

 private:
  // The numbers that fit the shape, among those of an unsigned `rule` with either sign.
  Rule constrained(Rule rule, const Shape& shape) {
    for (const Json* divisor : shape.divisors) rule = b_.intersect(rule, multiples(*divisor));
    rule = b_.sequence({b_.optional(b_.literal("-")), rule});
    if (shape.takes_every(kFraction)) return b_.sequence({rule, b_.optional(exponent())});
    if (!shape.bounds.empty()) rule = b_.subtract(rule, b_.regex(R"(-[0.]*)"));
    for (const Bound& bound : shape.bounds) rule = within(rule, bound);
    return rule;
  }

  Rule digit_from(char first) { return b_.character(CharSet::between(first, '9')); }
  Rule digits(size_t least, size_t most) {
    return b_.repeat(digit_from('0'), static_cast<uint32_t>(least), static_cast<uint32_t>(most));
  }
  Rule whole(size_t most) {
    return b_.choice({b_.literal("0"), b_.sequence({digit_from('1'), digits(0, most - 1)})});
  }

  // Never so large that a double overflows.
  Rule exponent() { return b_.regex(R"([eE]([+-]?[0-9]{1,2}|-[0-9]{3}|\+?(1[0-9]|2[0-8])[0-9]))"); }

  // Unsigned numbers whose value is above the size of `limit`.
  Rule above(const Decimal& limit, bool or_equal) {
    const Rule any_digits = digits(0, kUnbounded);
    const Rule any_fraction = b_.optional(b_.sequence({b_.literal("."), any_digits}));
    const auto step = [&](char digit, Rule if_higher, Rule if_equal) {
      return b_.choice({b_.sequence({digit_from(static_cast<char>(digit + 1)), if_higher}),
                        b_.sequence({b_.literal({&digit, 1}), if_equal})});
    };
    Rule rule = or_equal ? any_digits : b_.sequence({any_digits, digit_from('1'), any_digits});
    for (size_t i = limit.fraction.size(); i-- > 0;)
      rule = step(limit.fraction[i], any_digits, rule);
    rule = b_.sequence({b_.literal("."), rule});
    if (or_equal && limit.fraction.empty()) rule = b_.optional(rule);

    const size_t length = limit.whole.size();
    for (size_t i = length; i-- > 0;) {
      const size_t left = length - 1 - i;
      rule = step(limit.whole[i], b_.sequence({digits(left, left), any_fraction}), rule);
    }
    return b_.choice({rule, b_.sequence({digits(length + 1, kUnbounded), any_fraction})});
  }

  Rule within(Rule rule, const Bound& bound) {
    // A decimal just past an exclusive bound may round back to it, so start at the next double.
    const auto value = bound.number->get<double>();
    const bool steps_in = bound.is_exclusive && value != 0 && std::abs(value) < 1e15;
    const Decimal limit(steps_in ? Json(std::nextafter(value, bound.is_lower ? 1e16 : -1e16))
                                 : *bound.number);
    const bool is_inclusive = steps_in || !bound.is_exclusive;
    const Rule sign = b_.literal(limit.is_negative ? "-" : "");
    if (bound.is_lower != limit.is_negative) {
      return b_.intersect(rule, b_.sequence({sign, above(limit, is_inclusive)}));
    }
    return b_.subtract(rule, b_.sequence({sign, above(limit, !is_inclusive)}));
  }

  // Unsigned multiples.
  Rule multiples(const Json& divisor) {
    const Decimal decimal(divisor);
    const size_t places = decimal.fraction.size();
    const std::string numerator = (decimal.whole == "0" ? "" : decimal.whole) + decimal.fraction;
    const auto units = static_cast<uint32_t>(numerator.size() <= 9 ? std::stoul(numerator) : 0);
    const auto power = [](size_t exponent) { return std::llround(std::pow(10, exponent)); };
    if (units == 0 || (places > 0 && power(places) % units != 0)) {
      reader_.fail(divisor,
                   "only a whole number or an exact part of 1, such as 0.25, of up to 9 "
                   "digits is supported");
    }
    if (places == 0) return b_.pool().multiple_of(units);

    std::vector<Rule> fractions = {Rule::kEmpty};
    for (size_t length = 1; length <= places; ++length) {
      const auto step = static_cast<uint32_t>(units / std::gcd(units, power(places - length)));
      const Rule fitting = b_.intersect(digits(length, length), b_.pool().multiple_of(step));
      fractions.push_back(b_.sequence({b_.literal("."), fitting}));
    }
    return b_.sequence({digits(1, kUnbounded), b_.choice(fractions)});
  }

  GrammarBuilder& b_;
  const Reader& reader_;
};

}  // namespace

std::string plain_decimal(const Json& number) {
  if (number.is_number_integer()) return dump_json(number);
  const double value = number.get<double>() + 0.0;  // which turns -0 into 0
  for (int places = 0;; ++places) {
    std::string text = fmt::format("{:.{}f}", value, places);
    if (std::strtod(text.c_str(), nullptr) == value) return text;
  }
}

Rule number_rule(GrammarBuilder& builder, const Reader& reader, const Shape& shape) {
  return NumberRules(builder, reader).build(shape);
}

bool number_fits(GrammarBuilder& builder, const Reader& reader, const Shape& shape,
                 const Json& number) {
  return NumberRules(builder, reader).fits(shape, number);
}

}  // namespace hf2q::schema
