// Python's operators, and Jinja's forgiving look-ups.
#pragma once

#include <string_view>

#include "text/jinja/call.h"
#include "text/jinja/value.h"

namespace hf2q::jinja {

// + - * / // % ** ~
Value arithmetic(std::string_view symbol, const Value& left, const Value& right, Budget& budget);

// == != < <= > >= in, and "not in".
bool compare(std::string_view symbol, const Value& left, const Value& right, Budget& budget);

// `owner.name` prefers a method to an entry, and `owner[key]` an entry to a method. What is missing
// is undefined, but looking into an undefined value is an error.
Value get_attribute(const Value& owner, std::string_view name);
Value get_item(const Value& owner, const Value& key, Budget& budget);

// Bounds that are not given are none.
Value get_slice(const Value& owner, const Value& start, const Value& stop, const Value& step,
                Budget& budget);

// What a loop over the value sees: items, keys or characters.
List iterate(const Value& value, Budget& budget);

size_t length(const Value& value);

}  // namespace hf2q::jinja
