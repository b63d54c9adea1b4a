#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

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

  bool is_zero() const { return whole == "0" && fraction.empty(); }

  // Moves the point to just after the first digit that is not 0, and returns by how many places.
  int normalize() {
    std::string digits = whole + fraction;
    const size_t first = digits.find_first_not_of('0');
    const int exponent = static_cast<int>(whole.size()) - 1 - static_cast<int>(first);
    digits = digits.substr(first, digits.find_last_not_of('0') + 1 - first);
    whole = digits.substr(0, 1);
    fraction = digits.substr(1);
    return exponent;
  }

  // The digits without the point, or 0 if there are too many.
  uint32_t units() const {
    const std::string digits = (whole == "0" ? "" : whole) + fraction;
    return static_cast<uint32_t>(digits.size() <= 9 ? std::stoul("0" + digits) : 0);
  }

  bool is_negative;
  std::string whole;
  std::string fraction;  // with no zero at the end
};

int64_t power_of_ten(size_t exponent) { return std::llround(std::pow(10, exponent)); }

class NumberRules {
 public:
  explicit NumberRules(GrammarBuilder& builder) : b_(builder) {}

  Rule build(const Shape& shape, Exponents exponents) {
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
    if ((shape.types & kFraction) == 0) return constrained(rule, shape);

    Rule decimal =
        b_.sequence({whole(kDigitsBeforePoint), b_.literal("."), digits(1, fraction_digits)});
    const bool avoids_multiples = (shape.types & kInteger) == 0 || !shape.excluded_divisors.empty();
    // With more digits than a double holds, a number might round to one of them.
    if (avoids_multiples) decimal = b_.intersect(decimal, b_.regex("[0-9.]{1,16}"));
    rule = b_.choice({rule, decimal});
    if (exponents == Exponents::kNone || avoids_multiples || !shape.divisors.empty()) {
      return constrained(rule, shape);
    }
    const bool excludes_numbers =
        std::any_of(shape.excluded_values.begin(), shape.excluded_values.end(),
                    [](const Json* value) { return value->is_number(); });
    if (shape.bounds.empty() && !excludes_numbers) {
      return b_.sequence({constrained(rule, shape), b_.optional(exponent())});
    }
    has_exponents_ = true;
    return constrained(b_.choice({rule, scientific()}), shape);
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
    rule = with_sign(rule);

    // An excluded value takes with it all that is neither below nor above it.
    std::vector<Rule> unwanted;
    for (const Json* value : shape.excluded_values) {
      if (!value->is_number()) continue;
      const Rule others =
          b_.choice({within(rule, {value, false, true}), within(rule, {value, true, true})});
      unwanted.push_back(b_.subtract(rule, others));
    }
    if (!shape.bounds.empty() || !unwanted.empty()) unwanted.push_back(b_.regex(R"(-[0.]*)"));
    rule = b_.subtract(rule, b_.choice(unwanted));
    for (const Bound& bound : shape.bounds) rule = within(rule, bound);

    // Multiples have the most states, so they go outermost, where only one search meets them.
    if ((shape.types & kInteger) == 0) rule = b_.subtract(rule, with_sign(multiples(1)));
    for (const Json* divisor : shape.excluded_divisors) {
      rule = b_.subtract(rule, with_sign(multiples(*divisor)));
    }
    for (const Json* divisor : shape.divisors) {
      rule = b_.intersect(rule, with_sign(multiples(*divisor)));
    }
    return rule;
  }

  Rule with_sign(Rule rule) { return b_.sequence({b_.optional(b_.literal("-")), rule}); }

  Rule digit_from(char first) { return b_.character(CharSet::between(first, '9')); }
  Rule digits(size_t minimum, size_t maximum) {
    return b_.repeat(digit_from('0'), static_cast<uint32_t>(minimum),
                     static_cast<uint32_t>(maximum));
  }
  Rule whole(size_t maximum) {
    return b_.choice({b_.literal("0"), b_.sequence({digit_from('1'), digits(0, maximum - 1)})});
  }

  // Never so large that a double overflows.
  Rule exponent() { return b_.regex(R"([eE]([+-]?[0-9]{1,2}|-[0-9]{3}|\+?(1[0-9]|2[0-8])[0-9]))"); }

  // One digit before the point, so that the exponent says most about the size. A large number has
  // no more digits than a double holds, or it might round past a bound.
  Rule scientific() {
    return b_.regex(R"([1-9]((\.[0-9]{1,20})?[eE]-|(\.[0-9]{1,14})?[eE]\+?)[0-9]{1,2})");
  }

  // Unsigned numbers whose value is above the size of `limit`.
  Rule above(Decimal limit, bool or_equal) {
    const Rule plain = plain_above(limit, or_equal);
    if (!has_exponents_) return plain;
    if (limit.is_zero()) return b_.choice({plain, scientific()});

    const int power = limit.normalize();
    const Decimal size = Decimal(Json(std::abs(power)));
    const Rule zeros = b_.regex("0*");
    const Rule plus = b_.optional(b_.literal("+"));
    const Rule minus = b_.literal("-");
    const Rule any = digits(1, kUnbounded);
    const auto larger = [&](bool or_same) {
      const Rule unpadded = b_.intersect(whole(kIntegerDigits), plain_above(size, or_same));
      return b_.sequence({zeros, unpadded});
    };
    const Rule higher = power >= 0
                            ? b_.sequence({plus, larger(false)})
                            : b_.choice({b_.sequence({plus, any}),
                                         b_.sequence({minus, b_.subtract(any, larger(true))})});
    const Rule sign = power == 0 ? b_.choice({plus, minus}) : power > 0 ? plus : minus;
    const Rule e = b_.regex("[eE]");
    return b_.choice(
        {plain, b_.sequence({b_.regex("[0-9.]+"), e, higher}),
         b_.sequence({plain_above(limit, or_equal), e, sign, zeros, b_.literal(size.whole)})});
  }

  Rule plain_above(const Decimal& limit, bool or_equal) {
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
    const uint32_t units = decimal.units();
    if (places == 0) return b_.sequence({b_.pool().multiple_of(units), b_.regex(R"((\.0+)?)")});

    std::vector<Rule> fractions = {Rule::kEmpty};
    for (size_t length = 1; length <= places; ++length) {
      const auto step =
          static_cast<uint32_t>(units / std::gcd(units, power_of_ten(places - length)));
      const Rule fitting = b_.intersect(digits(length, length), b_.pool().multiple_of(step));
      fractions.push_back(b_.sequence({b_.literal("."), fitting, b_.regex("0*")}));
    }
    return b_.sequence({digits(1, kUnbounded), b_.choice(fractions)});
  }

  GrammarBuilder& b_;
  bool has_exponents_ = false;  // whether bounds must allow for them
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

bool is_supported_divisor(const Json& divisor) {
  const Decimal decimal(divisor);
  const size_t places = decimal.fraction.size();
  return decimal.units() != 0 && (places == 0 || power_of_ten(places) % decimal.units() == 0);
}

Rule number_rule(GrammarBuilder& builder, const Shape& shape, Exponents exponents) {
  return NumberRules(builder).build(shape, exponents);
}

// A list of integers is written as integers. Elsewhere `1.0` must not be pushed on to `1.5`.
Rule listed_numbers_rule(GrammarBuilder& builder, const Places& numbers, Exponents exponents) {
  const bool has_floats = std::any_of(numbers.begin(), numbers.end(),
                                      [](const Json* number) { return number->is_number_float(); });
  const Rule zeros = builder.repeat(builder.literal("0"), 1, kFractionDigits);
  std::vector<std::string> texts[3];  // with no point, with one, and with an exponent
  for (const Json* number : numbers) {
    const std::string plain = plain_decimal(*number);
    texts[plain.find('.') != plain.npos].push_back(plain);
    const std::string shortest = dump_json(*number);
    if (exponents == Exponents::kAllowed && shortest.find('e') != shortest.npos) {
      texts[2].push_back(shortest);
    }
  }
  const auto any_of = [&](const std::vector<std::string>& some) {
    return builder.any_of({some.begin(), some.end()});
  };
  const Rule point_zero = builder.optional(builder.sequence({builder.literal("."), zeros}));
  return builder.choice(
      {builder.sequence({any_of(texts[0]), has_floats ? point_zero : Rule::kEmpty}),
       builder.sequence({any_of(texts[1]), builder.optional(zeros)}), any_of(texts[2])});
}

bool number_fits(GrammarBuilder& builder, const Shape& shape, const Json& number) {
  return NumberRules(builder).fits(shape, number);
}

}  // namespace hf2q::schema
