// Filters that walk a sequence or a mapping.
#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "text/jinja/builtins.h"
#include "text/jinja/operators.h"
#include "text/jinja/print.h"

namespace hf2q::jinja {
namespace {

using Kind = Value::Kind;

// Follows a path such as "function.name" or "0". With no path, gives the item itself.
Value follow(Value item, const Value& path, Budget& budget) {
  if (!path.is_given()) return item;
  if (!path.is(Kind::kText)) return get_item(item, path, budget);
  const std::string_view names = path.as_bytes();
  for (size_t begin = 0, end = 0; begin <= names.size(); begin = end + 1) {
    end = std::min(names.find('.', begin), names.size());
    int64_t index = 0;
    const auto parsed = std::from_chars(names.data() + begin, names.data() + end, index);
    const bool is_index = parsed.ec == std::errc() && parsed.ptr == names.data() + end;
    item =
        get_item(item, is_index ? Value::integer(index) : path.as_text().slice(begin, end), budget);
  }
  return item;
}

Value key_of(const Value& item, const Value& path, const Value& case_sensitive, Budget& budget) {
  Call call{budget, follow(item, path, budget)};
  if (case_sensitive.is_true() || !call.subject.is(Kind::kText)) return call.subject;
  return apply_filter("lower", call);
}

// Stable. A map does the ordering, since it stays in bounds even if NaN makes the order
// inconsistent.
List sorted(const List& items, const Value& path, const Value& case_sensitive, bool reverse,
            Budget& budget) {
  const auto before = [&](const Value& a, const Value& b) {
    return compare(reverse ? ">" : "<", a, b, budget);
  };
  std::multimap<Value, Value, decltype(before)> by_key(before);
  for (const Value& item : items) by_key.emplace(key_of(item, path, case_sensitive, budget), item);
  List result;
  for (const auto& entry : by_key) result.push_back(entry.second);
  return result;
}

Value sort(Call& call) {
  const auto [reverse, case_sensitive, path] = call.take("reverse", "case_sensitive", "attribute");
  return sorted(iterate(call.subject, call.budget), path, case_sensitive, reverse.is_true(),
                call.budget);
}

Value dictsort(Call& call) {
  const auto [case_sensitive, by, reverse] = call.take("case_sensitive", "by", "reverse");
  const Value column = Value::integer(by.is_given() && by.as_bytes() == "value");
  return sorted(item_pairs(call.subject, call.budget), column, case_sensitive, reverse.is_true(),
                call.budget);
}

template <bool largest>
Value extreme(Call& call) {
  const auto [case_sensitive, path] = call.take("case_sensitive", "attribute");
  const List items =
      sorted(iterate(call.subject, call.budget), path, case_sensitive, largest, call.budget);
  return items.empty() ? Value() : items.front();
}

Value unique(Call& call) {
  const auto [case_sensitive, path] = call.take("case_sensitive", "attribute");
  Dict seen;
  List kept;
  for (const Value& item : iterate(call.subject, call.budget)) {
    const Value key = key_of(item, path, case_sensitive, call.budget);
    call.budget.spend_on(key);
    if (!seen.find(key)) kept.push_back(item);
    seen.set(key, {});
  }
  return {std::move(kept), Kind::kGenerator};
}

template <int index>
Value pick(Call& call) {
  const Value& all = call.subject;
  const bool is_indexed = all.has_items() || all.is(Kind::kText);
  return get_item(is_indexed ? all : iterate(all, call.budget), Value::integer(index), call.budget);
}

Value reverse(Call& call) {
  const Value& all = call.subject;
  return get_slice(all.is(Kind::kText) ? all : iterate(all, call.budget), {}, {},
                   Value::integer(-1), call.budget);
}

Value items(Call& call) {
  return {call.subject.is_defined() ? item_pairs(call.subject, call.budget) : List(),
          Kind::kGenerator};
}

Value join(Call& call) {
  const auto [separator, path] = call.take("d", "attribute");
  const List parts = iterate(call.subject, call.budget);
  Text out;
  for (const Value& part : parts) {
    if (&part != parts.data()) append_str(out, separator);
    append_str(out, follow(part, path, call.budget));
  }
  return out;
}

Value sum(Call& call) {
  const auto [path, start] = call.take("attribute", "start");
  Value total = start.is_given() ? start : Value::integer(0);
  for (const Value& item : iterate(call.subject, call.budget)) {
    total = arithmetic("+", total, follow(item, path, call.budget), call.budget);
    call.budget.spend_on(total);
  }
  return total;
}

Value take_first(Call& call) {
  if (call.positional.empty()) return {};
  Value first = std::move(call.positional.front());
  call.positional.erase(call.positional.begin());
  return first;
}

// Filters that take a filter or test treat a false value as an empty sequence.
List items_if_true(Call& call) {
  return call.subject.is_true() ? iterate(call.subject, call.budget) : List();
}

Value map(Call& call) {
  List results = items_if_true(call);
  if (call.positional.empty()) {
    const auto [path, fallback] = call.take("attribute", "default");
    for (Value& item : results) {
      item = follow(item, path, call.budget);
      if (!item.is_defined() && fallback.is_given()) item = fallback;
    }
    return {std::move(results), Kind::kGenerator};
  }
  const Value filter = take_first(call);
  if (filter.as_bytes() == "map") throw InputError("'map' cannot apply itself");
  const Call rest{
      call.budget, {}, std::exchange(call.positional, {}), std::exchange(call.named, {})};
  for (Value& item : results) {
    Call each = rest;
    each.subject = item;
    item = apply_filter(filter.as_bytes(), each);
  }
  return {std::move(results), Kind::kGenerator};
}

template <bool wanted, bool by_attribute>
Value select(Call& call) {
  const Value path = by_attribute ? take_first(call) : Value();
  const Value test = take_first(call);
  const List rest = std::exchange(call.positional, {});
  List kept;
  for (const Value& item : items_if_true(call)) {
    Call each{call.budget, follow(item, path, call.budget), rest};
    const bool passes =
        test.is_given() ? apply_test(test.as_bytes(), each) : each.subject.is_true();
    if (passes == wanted) kept.push_back(item);
  }
  return {std::move(kept), Kind::kGenerator};
}

constexpr Builtin kFilters[] = {
    {"list", [](Call& call) { return Value(iterate(call.subject, call.budget)); }},
    {"items", items},
    {"first", pick<0>},
    {"last", pick<-1>},
    {"reverse", reverse},
    {"sort", sort},
    {"dictsort", dictsort},
    {"min", extreme<false>},
    {"max", extreme<true>},
    {"unique", unique},
    {"join", join},
    {"sum", sum},
    {"map", map},
    {"select", select<true, false>},
    {"reject", select<false, false>},
    {"selectattr", select<true, true>},
    {"rejectattr", select<false, true>},
};

}  // namespace

const Builtin* find_sequence_filter(std::string_view name) { return find_builtin(kFilters, name); }

}  // namespace hf2q::jinja
