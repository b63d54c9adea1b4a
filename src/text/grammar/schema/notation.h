// How values are written: the quotes, escapes, brackets and blanks of JSON or of a model's own
// notation.
#pragma once

#include "text/grammar/schema.h"
#include "text/grammar/schema/shape.h"

namespace hf2q::schema {

class Notation {
 public:
  Notation(GrammarBuilder& builder, const ArgumentSyntax& syntax);

  // Of the characters of strings and keys.
  Encoding encoding() const { return raw_quote_ ? Encoding::kUtf8 : Encoding::kJson; }
  Equality string_equality() const { return raw_quote_ ? Equality::kBytes : Equality::kJsonString; }
  Equality value_equality() const {
    return raw_quote_ ? Equality::kRawValue : Equality::kJsonValue;
  }

  Rule string(Rule characters) const;
  ListEntry member(Rule key_characters, Rule value) const;
  Rule array(Rule items) const { return bracketed("[", items, "]"); }
  Rule object(Rule members) const { return bracketed("{", members, "}"); }
  Rule comma() const { return builder_.sequence({builder_.literal(","), blank_}); }

  Rule constant(const Json& value) const;

 private:
  Rule bracketed(std::string_view open, Rule inside, std::string_view close) const;

  GrammarBuilder& builder_;
  std::optional<ArgumentSyntax::Quote> raw_quote_;
  Rule null_;
  Rule blank_;
};

}  // namespace hf2q::schema
