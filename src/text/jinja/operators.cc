#include "text/jinja/operators.h"

#include <algorithm>
#include <cmath>
#include <compare>

#include "base/error.h"
#include "text/jinja/builtins.h"
#include "text/jinja/print.h"

namespace hf2q::jinja {
namespace {

using Kind = Value::Kind;

// Operands and results stay below 2^96, so only a product could overflow.
constexpr double kIntegerLimit = 0x1p96;

Integer integer_arithmetic(std::string_view symbol, Integer a, Integer b) {
  if (symbol == "+") return a + b;
  if (symbol == "-") return a - b;
  if (symbol == "*") return a * b;
  if (symbol == "**") {
    if (a >= -1 && a <= 1 && b > 2) b = 2 - b % 2;
    Integer power = 1;
    for (; b > 0; --b) power *= a;
    return power;
  }
  const Integer floor = a / b - (a % b != 0 && (a < 0) != (b < 0));
  return symbol == "//" ? floor : a - floor * b;
}

double real_arithmetic(std::string_view symbol, double a, double b) {
  if (symbol == "+") return a + b;
  if (symbol == "-") return a - b;
  if (symbol == "*") return a * b;
  if (symbol == "**") return std::pow(a, b);
  if (b == 0) throw InputError("division by zero");
  if (symbol == "/") return a / b;
  double remainder = std::fmod(a, b);
  if (remainder != 0 && (remainder < 0) != (b < 0)) remainder += b;
  return symbol == "//" ? std::round((a - remainder) / b) : remainder;
}

Value numeric(std::string_view symbol, const Value& left, const Value& right) {
  const double real = real_arithmetic(symbol, left.as_real(), right.as_real());
  if (!left.is_whole() || !right.is_whole() || symbol == "/" ||
      (symbol == "**" && right.as_integer() < 0)) {
    return Value::real(real);
  }
  if (std::abs(real) >= kIntegerLimit) throw InputError("an integer grew past 96 bits");
  return Value::integer(integer_arithmetic(symbol, left.as_integer(), right.as_integer()));
}

Value repeat(const Value& unit, Integer times, Budget& budget) {
  const auto count = static_cast<size_t>(std::clamp<Integer>(times, 0, kMaxSteps + 1));
  budget.spend(count);
  if (unit.is(Kind::kText)) {
    Text text;
    for (size_t i = 0; i < count; ++i) text.append(unit.as_text());
    return text;
  }
  budget.spend_on_items(count * unit.as_list().size());
  List items;
  for (size_t i = 0; i < count; ++i) {
    items.insert(items.end(), unit.as_list().begin(), unit.as_list().end());
  }
  return {std::move(items), unit.kind()};
}

bool equal(const Value& a, const Value& b, Budget& budget) {
  budget.spend();
  if (a.is_whole() && b.is_whole()) return a.as_integer() == b.as_integer();
  if (a.is_number() && b.is_number()) return a.as_real() == b.as_real();
  if (a.kind() != b.kind()) return false;
  if (!a.is_given() || a.is_same_object(b)) return true;
  if (a.is(Kind::kText)) {
    budget.spend_on_bytes(std::min(a.as_text().size(), b.as_text().size()));
    return a.as_bytes() == b.as_bytes();
  }
  if (a.has_items()) {
    return std::equal(a.as_list().begin(), a.as_list().end(), b.as_list().begin(),
                      b.as_list().end(),
                      [&](const Value& x, const Value& y) { return equal(x, y, budget); });
  }
  if (!a.is(Kind::kDict) || length(a) != length(b)) return false;
  for (const auto& [key, item] : a.as_dict().entries()) {
    budget.spend_on(key);
    const Value* other = b.as_dict().find(key);
    if (!other || !equal(item, *other, budget)) return false;
  }
  return true;
}

std::partial_ordering order(const Value& a, const Value& b, Budget& budget) {
  budget.spend();
  if (a.is_whole() && b.is_whole()) return a.as_integer() <=> b.as_integer();
  if (a.is(Kind::kText)) {
    budget.spend_on_bytes(std::min(a.as_text().size(), b.as_text().size()));
    return a.as_bytes().compare(b.as_bytes()) <=> 0;
  }
  if (!a.has_items()) return a.as_real() <=> b.as_real();
  const List& left = a.as_list();
  const List& right = b.as_list();
  for (size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
    if (!equal(left[i], right[i], budget)) return order(left[i], right[i], budget);
  }
  return left.size() <=> right.size();
}

bool contains(const Value& whole, const Value& part, Budget& budget) {
  if (!whole.is_defined()) return false;
  if (whole.is(Kind::kText)) {
    budget.spend_on(whole);
    return find_text(whole.as_bytes(), part.as_bytes()) != std::string::npos;
  }
  if (whole.is(Kind::kDict)) {
    budget.spend_on(part);
    return whole.as_dict().find(part) != nullptr;
  }
  return std::any_of(whole.as_list().begin(), whole.as_list().end(),
                     [&](const Value& item) { return equal(item, part, budget); });
}

Value loop_attribute(const Value& loop, std::string_view name) {
  const List& items = loop.loop_items();
  const size_t index = loop.loop_index();
  if (name == "index0") return Value::integer(index);
  if (name == "index") return Value::integer(index + 1);
  if (name == "first") return Value::boolean(index == 0);
  if (name == "last") return Value::boolean(index + 1 == items.size());
  if (name == "length") return Value::integer(items.size());
  if (name == "revindex") return Value::integer(items.size() - index);
  if (name == "revindex0") return Value::integer(items.size() - index - 1);
  if (name == "depth") return Value::integer(1);  // only a recursive loop goes deeper
  if (name == "depth0") return Value::integer(0);
  if (name == "previtem" && index > 0) return items[index - 1];
  if (name == "nextitem" && index + 1 < items.size()) return items[index + 1];
  return Value::undefined(name);
}

}  // namespace

Value arithmetic(std::string_view symbol, const Value& left, const Value& right, Budget& budget) {
  if (symbol == "~" || (symbol == "+" && left.is(Kind::kText))) {
    if (symbol == "+" && !right.is(Kind::kText)) right.reject("a string to add to a string");
    Text text = to_str(left);
    append_str(text, right);
    return text;
  }
  if (symbol == "+" && left.has_items()) {
    List items = left.as_list();
    items.insert(items.end(), right.as_list().begin(), right.as_list().end());
    return {std::move(items), left.kind()};
  }
  if (symbol == "*" && !left.is_number()) return repeat(left, right.as_integer(), budget);
  if (symbol == "*" && !right.is_number()) return repeat(right, left.as_integer(), budget);
  if (symbol == "%" && left.is(Kind::kText)) {
    budget.spend_on(left);
    return percent_format(left.as_text(), right.is(Kind::kTuple) ? right.as_list() : List{right});
  }
  return numeric(symbol, left, right);
}

bool compare(std::string_view symbol, const Value& left, const Value& right, Budget& budget) {
  if (symbol == "==") return equal(left, right, budget);
  if (symbol == "!=") return !equal(left, right, budget);
  if (symbol == "in") return contains(right, left, budget);
  if (symbol == "not in") return !contains(right, left, budget);
  const std::partial_ordering ordering = order(left, right, budget);
  if (ordering == 0) return symbol.ends_with('=');
  return symbol.starts_with('<') ? ordering < 0 : ordering > 0;
}

Value get_attribute(const Value& owner, std::string_view name) {
  if (!owner.is_defined()) owner.reject("a value with attributes");
  if (const Builtin* method = find_method(owner, name)) {
    const auto bound = [method, owner](Call& call) {
      call.subject = owner;
      return (*method)(call);
    };
    return Value::function(bound, owner);
  }
  if (owner.is(Kind::kLoop)) return loop_attribute(owner, name);
  const Value* found = owner.is(Kind::kDict)        ? owner.as_dict().find(name)
                       : owner.is(Kind::kNamespace) ? owner.as_namespace().find(name)
                                                    : nullptr;
  return found ? *found : Value::undefined(name);
}

Value get_item(const Value& owner, const Value& key, Budget& budget) {
  if (!owner.is_defined()) owner.reject("a value with items");
  budget.spend_on(key);
  if (owner.is(Kind::kDict)) {
    if (const Value* found = owner.as_dict().find(key)) return *found;
  } else if (key.is_whole() && (owner.has_items() || owner.is(Kind::kText))) {
    const Integer size = length(owner);
    const Integer index = key.as_integer() + (key.as_integer() < 0 ? size : 0);
    if (index < 0 || index >= size) return {};
    if (owner.has_items()) return owner.as_list()[index];
    return get_slice(owner, Value::integer(index), Value::integer(index + 1), {}, budget);
  }
  return key.is(Kind::kText) ? get_attribute(owner, key.as_bytes()) : Value();
}

Value get_slice(const Value& owner, const Value& start, const Value& stop, const Value& step,
                Budget& budget) {
  const bool is_text = owner.is(Kind::kText);
  std::vector<size_t> offsets;
  if (is_text) {
    budget.spend_on(owner);
    offsets = character_offsets(owner.as_bytes());
  }
  const Integer size = is_text ? offsets.size() - 1 : owner.as_list().size();
  const Integer stride = step.is_given() ? step.as_integer() : 1;
  if (stride == 0) throw InputError("a slice has a step of zero");
  const Integer low = stride > 0 ? 0 : -1;
  const Integer high = size + low;
  const auto bound = [&](const Value& given, Integer fallback) {
    if (!given.is_given()) return fallback;
    return std::clamp(given.as_integer() + (given.as_integer() < 0 ? size : 0), low, high);
  };

  const Integer end = bound(stop, stride > 0 ? high : low);
  Text text;
  List items;
  for (Integer i = bound(start, stride > 0 ? low : high); stride > 0 ? i < end : i > end;
       i += stride) {
    if (is_text) {
      text.append(owner.as_text(), offsets[i], offsets[i + 1]);
    } else {
      items.push_back(owner.as_list()[i]);
    }
  }
  budget.spend_on_items(items.size());
  return is_text ? Value(std::move(text)) : Value(std::move(items), owner.kind());
}

List iterate(const Value& value, Budget& budget) {
  budget.spend_on(value);
  List items;
  if (value.is(Kind::kDict)) {
    for (const auto& entry : value.as_dict().entries()) items.push_back(entry.first);
  } else if (value.is(Kind::kText)) {
    budget.spend_on_items(3 * value.as_text().size());  // a value and its string
    const std::vector<size_t> offsets = character_offsets(value.as_bytes());
    for (size_t i = 1; i < offsets.size(); ++i) {
      items.emplace_back(value.as_text().slice(offsets[i - 1], offsets[i]));
    }
  } else if (value.is_defined()) {
    items = value.as_list();
  }
  return items;
}

size_t length(const Value& value) {
  if (value.is(Kind::kText)) return count_characters(value.as_bytes());
  if (value.is(Kind::kDict)) return value.as_dict().entries().size();
  return value.is_defined() ? value.as_list().size() : 0;
}

}  // namespace hf2q::jinja
