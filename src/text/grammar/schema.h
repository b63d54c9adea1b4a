// From a JSON Schema to a rule, in JSON or in a model's own notation for values. Every text that
// the rule matches is valid under the schema. A keyword that cannot be enforced is an InputError
// with its JSON pointer; so is a schema that nothing satisfies.
#pragma once

#include <functional>
#include <optional>

#include "base/json.h"
#include "text/grammar/builder.h"

namespace hf2q {

// The default is JSON.
struct ValueSyntax {
  struct Quote {
    Rule rule;         // stands on both sides of a string
    std::string text;  // which then has no escapes, and cannot contain this
  };

  std::optional<Quote> raw_quote;
  bool bare_keys = false;    // keys have no quotes
  bool sorted_keys = false;  // properties come in alphabetical order, not the schema's
  bool whitespace = true;    // a bounded amount is allowed between items
};

Rule schema_rule(GrammarBuilder& builder, const Json& schema, const ValueSyntax& syntax = {});

// The same for the arguments of a tool: only the objects that `schema` allows.
Rule arguments_rule(GrammarBuilder& builder, const Json& schema, const ValueSyntax& syntax = {});

// One argument, for notations that write each in a tag of its own.
struct Parameter {
  Rule name;  // bare
  Rule text;  // its string values, bare and unescaped, or kNothing; fit for `without`
  Rule json;  // its other values, as JSON, or kNothing
};

// The arguments that `schema` allows, one straight after another, each as `write` spells it.
Rule parameters_rule(GrammarBuilder& builder, const Json& schema,
                     const std::function<Rule(const Parameter&)>& write);

}  // namespace hf2q
