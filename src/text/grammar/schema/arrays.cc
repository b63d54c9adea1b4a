// The items of an array.
#include <algorithm>

#include "text/grammar/schema/compiler.h"

namespace hf2q::schema {

Rule Compiler::items(const Shape& shape, Encoding encoding) {
  const Count count = shape.item_count;
  std::optional<std::vector<ListEntry>> distinct;
  if (shape.unique_items != nullptr && count.maximum > 1) {
    if (shape.first_items.empty()) {
      distinct = distinct_items(shape.later_items, encoding);
      if (notation_.value_equality() == Equality::kNever &&
          values(shape.later_items, kArray | kObject) != Rule::kNothing) {
        document_.reject(*shape.unique_items,
                         "this is not supported for arrays and objects in Python's notation");
      }
    } else {
      document_.reject(*shape.unique_items, "this is not supported in a tuple");
    }
  }
  const size_t supported = shape.first_items.empty() ? 1 : 0;
  for (size_t i = supported; i < shape.contained.size(); ++i) {
    const Term& term = shape.contained[i];
    document_.reject(term.negated_by ? *term.negated_by : *term.schema,
                     "an array can be made to contain only one kind of item, and a tuple none");
  }
  const auto list = [&](const std::vector<ListEntry>& entries) {
    return b_.pool().list(entries, notation_.comma(), count.minimum, count.maximum);
  };
  if (shape.contained.empty() || supported == 0) {
    return distinct ? list(*distinct) : items_in_order(shape);
  }

  Schemas wanted = shape.later_items;
  append(wanted, {shape.contained.front()});
  if (!distinct) {
    return list({{.rest = values(shape.later_items), .repeats = true},
                 {.rest = values(wanted), .is_required = true}});
  }
  // One list for each kind of item that can be the one.
  std::vector<Rule> options;
  for (ListEntry one : distinct_items(wanted, encoding)) {
    std::vector<ListEntry> entries = *distinct;
    std::erase_if(entries,
                  [&](const ListEntry& entry) { return !entry.repeats && entry.key == one.key; });
    one.is_required = true;
    one.repeats = false;
    entries.push_back(one);
    options.push_back(list(entries));
  }
  return b_.choice(options);
}

Rule Compiler::items_in_order(const Shape& shape) {
  const Count count = shape.item_count;
  if (count.is_empty()) return Rule::kNothing;
  const Rule comma = notation_.comma();
  const auto tuple = static_cast<uint32_t>(
      std::min<size_t>(std::max<size_t>(shape.first_items.size(), 1), count.maximum));
  Rule rest = b_.repeat(b_.sequence({comma, values(shape.later_items)}),
                        count.minimum - std::min(count.minimum, tuple),
                        count.maximum == kUnbounded ? kUnbounded : count.maximum - tuple);
  for (size_t i = tuple; i-- > 0;) {
    rest = b_.sequence({i > 0 ? comma : Rule::kEmpty, values(shape.item(i)), rest});
    if (i >= count.minimum) rest = b_.optional(rest);
  }
  return rest;
}

std::vector<ListEntry> Compiler::distinct_items(const Schemas& schemas, Encoding encoding) {
  std::vector<Rule> strings;
  std::vector<Rule> all_numbers;
  Places constants;
  for (const Shape& shape : logic_.settled_shapes(schemas)) {
    strings.push_back(texts(shape, encoding));
    all_numbers.push_back(numbers(shape, Exponents::kNone));
    for (const Json* value : other_constants(shape)) {
      if (value->is_structured()) continue;
      const auto is_it = [&](const Json* other) { return is_same_value(*value, *other); };
      if (std::none_of(constants.begin(), constants.end(), is_it)) constants.push_back(value);
    }
  }
  std::vector<ListEntry> entries = {
      {.key = notation_.comparable_string(b_.choice(strings), encoding),
       .repeats = true,
       .equality = Notation::string_equality(encoding)},
      {.key = b_.choice(all_numbers), .repeats = true, .equality = Equality::kNumber},
      {.key = values(schemas, kArray | kObject),
       .repeats = true,
       .equality = notation_.value_equality()}};
  for (const Json* value : constants) entries.push_back({.key = notation_.constant(*value)});
  return entries;
}

}  // namespace hf2q::schema
