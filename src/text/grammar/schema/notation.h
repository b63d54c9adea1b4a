// How values are written: the quotes, escapes, brackets and blanks of JSON or of a `ValueSyntax`.
#pragma once

#include "text/grammar/regex.h"
#include "text/grammar/schema.h"
#include "text/grammar/schema/shape.h"

namespace hf2q::schema {

class Notation {
 public:
  // A member of an object or an item of an array, in a list whose order is fixed.
  struct Entry {
    Rule rule;
    bool is_required;
  };

  Notation(GrammarBuilder& builder, ValueSyntax syntax);

  const ValueSyntax& syntax() const { return syntax_; }

  // Each character has one spelling, so that texts can be compared by their bytes.
  Spelling spelling(bool is_escaped) const;

  // Any one character of a string, in every spelling that JSON has for it.
  Rule any_character() const;

  Rule string(Rule characters) const;
  Rule member(Rule key_characters, Rule value) const;
  Rule array(Rule items) const { return bracketed("[", items, "]"); }
  Rule object(Rule members) const { return bracketed("{", members, "}"); }
  Rule comma() const { return builder_.sequence({builder_.literal(","), blank_}); }

  Rule text(std::string_view text, bool is_escaped) const;
  Rule constant(const Json& value) const;

  // The entries in order, less any optional ones, and then any number of `other`: `count` in all.
  Rule list(const std::vector<Entry>& entries, Rule other, Count count, Rule separator) const;

 private:
  Rule key(Rule characters) const;
  Rule bracketed(std::string_view open, Rule inside, std::string_view close) const;

  GrammarBuilder& builder_;
  ValueSyntax syntax_;
  Rule blank_ = Rule::kEmpty;
};

}  // namespace hf2q::schema
