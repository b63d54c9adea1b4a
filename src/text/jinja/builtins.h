// The library of the language: Jinja's filters, tests and globals as transformers sets them up, and
// the methods of Python's values that change nothing. None can reach the host, but for its clock.
#pragma once

#include <string_view>

#include "text/jinja/call.h"

namespace hf2q::jinja {

// These throw an InputError for an unknown name.
Value apply_filter(std::string_view name, Call& call);
bool apply_test(std::string_view name, Call& call);

// These give null for an unknown name.
const Builtin* find_global(std::string_view name);
const Builtin* find_method(const Value& owner, std::string_view name);
const Builtin* find_string_method(std::string_view name);
const Builtin* find_sequence_filter(std::string_view name);

// The argument of `dict(...)` and `namespace(...)`.
Dict take_entries(Call& call);

// A mapping's (key, value) tuples.
List item_pairs(const Value& mapping, Budget& budget);

// Python's `pattern % values`, for %s, %r, %d and %%.
Text percent_format(const Text& pattern, const List& values);

// The numbers of `range`, which a loop need not make all at once.
struct Range {
  Integer start = 0;
  Integer step = 1;
  size_t size = 0;

  Value operator[](size_t index) const { return Value::integer(start + step * index); }
};

// Takes the arguments of `range`.
Range take_range(Call& call);

}  // namespace hf2q::jinja
