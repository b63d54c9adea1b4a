// Values as text, spelt as Python spells them.
#pragma once

#include <optional>
#include <string>

#include "text/jinja/value.h"

namespace hf2q::jinja {

// Python's `str`. An undefined value prints as nothing.
void append_str(Text& out, const Value& value);
Text to_str(const Value& value);

Text to_repr(const Value& value);

// The options of Python's `json.dumps`.
struct JsonStyle {
  bool ensure_ascii = false;
  bool sort_keys = false;
  std::optional<std::string> indent;
  std::string item_separator = ", ";
  std::string key_separator = ": ";
};

Text to_json(const Value& value, const JsonStyle& style = {});

}  // namespace hf2q::jinja
