// Tests, global functions, and the methods of values other than strings.
#include "text/jinja/builtins.h"

#include <ctime>
#include <optional>

#include <algorithm>
#include "base/error.h"
#include "text/jinja/operators.h"
#include "text/jinja/print.h"

namespace hf2q::jinja {
namespace {

using Kind = Value::Kind;

constexpr size_t kMaxRange = 100'000;  // as in Jinja's sandbox

std::optional<bool> test_kind(std::string_view name, const Value& value) {
  if (name == "defined") return value.is_defined();
  if (name == "undefined") return !value.is_defined();
  if (name == "none") return value.is(Kind::kNone);
  if (name == "string") return value.is(Kind::kText);
  if (name == "mapping") return value.is(Kind::kDict);
  if (name == "boolean") return value.is(Kind::kBoolean);
  if (name == "true") return value.is(Kind::kBoolean) && value.is_true();
  if (name == "false") return value.is(Kind::kBoolean) && !value.is_true();
  if (name == "integer") return value.is(Kind::kInteger);
  if (name == "float") return value.is(Kind::kReal);
  if (name == "number") return value.is_number();
  if (name == "callable") return value.is(Kind::kFunction) || !value.is_defined();
  const bool iterable =
      value.has_items() || value.is(Kind::kText) || value.is(Kind::kDict) || !value.is_defined();
  if (name == "iterable") return iterable;
  if (name == "sequence") return iterable && !value.is(Kind::kGenerator);
  return std::nullopt;
}

std::optional<std::string_view> comparison_named(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> kNames[] = {
      {"eq", "=="}, {"equalto", "=="}, {"ne", "!="},         {"lt", "<"},  {"lessthan", "<"},
      {"le", "<="}, {"gt", ">"},       {"greaterthan", ">"}, {"ge", ">="}, {"in", "in"}};
  for (const auto& [word, symbol] : kNames) {
    if (name == word || name == symbol) return symbol;
  }
  return std::nullopt;
}

Value range(Call& call) {
  const Range range = take_range(call);
  List numbers;
  for (size_t i = 0; i < range.size; ++i) numbers.push_back(range[i]);
  return numbers;
}

Value raise_exception(Call& call) {
  const auto [message] = call.take("message");
  throw InputError("{}", to_str(message).bytes());
}

Value strftime_now(Call& call) {
  const auto [format] = call.take("format");
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  char text[256];
  return Value::markup({text, std::strftime(text, sizeof text, format.as_bytes().c_str(), &local)});
}

constexpr Builtin kGlobals[] = {
    {"range", range},
    {"dict", [](Call& call) { return Value(take_entries(call)); }},
    {"raise_exception", raise_exception},
    {"strftime_now", strftime_now},
};

Value get(Call& call) {
  const auto [key, fallback] = call.take("key", "default");
  if (const Value* found = call.subject.as_dict().find(key)) return *found;
  return fallback.is_defined() ? fallback : Value::none();
}

Value values(Call& call) {
  List items;
  for (const auto& entry : call.subject.as_dict().entries()) items.push_back(entry.second);
  return items;
}

constexpr Builtin kDictMethods[] = {
    {"get", get},
    {"items", [](Call& call) { return Value(item_pairs(call.subject, call.budget)); }},
    {"keys", [](Call& call) { return Value(iterate(call.subject, call.budget)); }},
    {"values", values},
};

Value index_of(Call& call) {
  const auto [wanted] = call.take("value");
  const List& items = call.subject.as_list();
  for (size_t i = 0; i < items.size(); ++i) {
    if (compare("==", items[i], wanted, call.budget)) return Value::integer(i);
  }
  throw InputError("'index' did not find its value in the list");
}

constexpr Builtin kListMethods[] = {{"index", index_of}};

Value cycle(Call& call) {
  const List choices = std::exchange(call.positional, {});
  if (choices.empty()) throw InputError("'cycle' was given nothing to choose from");
  return choices[call.subject.loop_index() % choices.size()];
}

constexpr Builtin kLoopMethods[] = {{"cycle", cycle}};

}  // namespace

bool apply_test(std::string_view name, Call& call) {
  const Value& value = call.subject;
  if (const std::optional<bool> result = test_kind(name, value)) {
    call.take();
    return *result;
  }
  const auto [other] = call.take("other");
  if (const auto symbol = comparison_named(name))
    return compare(*symbol, value, other, call.budget);
  if (name == "sameas") {
    return value.kind() == other.kind() && value.is_same_object(other) &&
           compare("==", value, other, call.budget);
  }
  if (name == "divisibleby") return !arithmetic("%", value, other, call.budget).is_true();
  if (name == "odd" || name == "even") return (value.as_integer() % 2 != 0) == (name == "odd");
  throw InputError("there is no test named '{}'", name);
}

const Builtin* find_global(std::string_view name) { return find_builtin(kGlobals, name); }

const Builtin* find_method(const Value& owner, std::string_view name) {
  if (owner.is(Kind::kText)) return find_string_method(name);
  if (owner.is(Kind::kDict)) return find_builtin(kDictMethods, name);
  if (owner.is(Kind::kLoop)) return find_builtin(kLoopMethods, name);
  return owner.has_items() ? find_builtin(kListMethods, name) : nullptr;
}

Range take_range(Call& call) {
  const auto [first, second, third] = call.take("start", "stop", "step");
  const Integer start = second.is_given() ? first.as_integer() : 0;
  const Integer stop = (second.is_given() ? second : first).as_integer();
  const Integer step = third.is_given() ? third.as_integer() : 1;
  if (step == 0) throw InputError("a range has a step of zero");
  const Integer size = std::max<Integer>(0, (stop - start + step + (step > 0 ? -1 : 1)) / step);
  if (size > kMaxRange) throw InputError("a range is longer than {}", kMaxRange);
  return {start, step, static_cast<size_t>(size)};
}

Dict take_entries(Call& call) {
  Dict entries;
  const auto add = [&](const Value& key, const Value& value) {
    call.budget.spend_on(key);
    call.budget.spend_on_items(4);
    entries.set(key, value);
  };
  for (const Value& source : std::exchange(call.positional, {})) {
    const List pairs = source.has_items() ? source.as_list() : item_pairs(source, call.budget);
    for (const Value& pair : pairs) {
      if (pair.as_list().size() != 2) pair.reject("a key and a value");
      add(pair.as_list()[0], pair.as_list()[1]);
    }
  }
  for (const auto& [name, value] : std::exchange(call.named, {})) add(name, value);
  return entries;
}

List item_pairs(const Value& mapping, Budget& budget) {
  budget.spend_on(mapping);
  List pairs;
  for (const auto& [key, value] : mapping.as_dict().entries()) {
    pairs.emplace_back(List{key, value}, Kind::kTuple);
  }
  return pairs;
}

}  // namespace hf2q::jinja
