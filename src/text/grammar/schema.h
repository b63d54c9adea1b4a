// From a JSON Schema to a rule, in JSON or in a model's own notation for values. Every text that
// the rule matches is valid under the schema, and an object's keys may come in any order. A keyword
// that cannot be enforced is an InputError with its JSON pointer, unless it may be relaxed; so is a
// schema that nothing satisfies.
#pragma once

#include <functional>
#include <optional>

#include "base/json.h"
#include "text/grammar/builder.h"

namespace hf2q {

Rule schema_rule(GrammarBuilder& builder, const Json& schema);

// One argument, for notations that write each in a tag of its own.
struct Parameter {
  Rule name;  // bare
  Rule text;  // its string values, bare and unescaped, or kNothing; fit for `without`
  Rule json;  // its other values, as JSON, or kNothing

  auto operator<=>(const Parameter&) const = default;
};

// How a tool's arguments are written. The default is a JSON object.
struct ArgumentSyntax {
  struct Quote {
    Rule rule;         // stands on both sides of a string
    std::string text;  // which then has no escapes, and cannot contain this
  };

  // With this, keys have no quotes unless they need them.
  std::optional<Quote> raw_quote;

  // Whether null may also be written as `None`.
  bool has_python_null = false;

  // Whether values may also be Python's literals: `True`, `False`, `None` and single quotes.
  bool has_python_literals = false;

  // With this, the arguments have no braces. It gives the `key` of each, which takes in what ends
  // the name, and the `rest`.
  std::function<ListEntry(const Parameter&)> write_tag;
  Rule tag_separator = Rule::kEmpty;
  bool quotes_tagged_strings = false;  // they are then among a parameter's `json`
};

enum class Strictness {
  kStrict,
  kRelaxed,  // what cannot be enforced is left out, so that the rule allows more than the schema
};

struct Arguments {
  Rule rule;
  std::vector<Parameter> parameters;  // all that `write_tag` wrote for it
  std::vector<std::string> relaxed;   // JSON pointers, in the schema's order
};

// Only the objects that `schema` allows. If relaxed, the only error is GrammarTooLarge.
Arguments arguments_rule(GrammarBuilder& builder, const Json& schema, const ArgumentSyntax& syntax,
                         Strictness strictness);

}  // namespace hf2q
