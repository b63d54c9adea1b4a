// How values are written: the quotes, escapes, brackets and blanks of JSON or of a model's own
// notation.
#pragma once

#include "text/grammar/schema.h"
#include "text/grammar/schema/shape.h"

namespace hf2q::schema {

class Notation {
 public:
  Notation(GrammarBuilder& builder, const ArgumentSyntax& syntax);

  // Of the characters of strings and keys. Each has its own quotes. The keys of one object share
  // one, and so do the items of an array that must differ.
  const std::vector<Encoding>& encodings() const { return encodings_; }
  static Equality string_equality(Encoding encoding) {
    return encoding == Encoding::kJson ? Equality::kJsonString : Equality::kBytes;
  }
  // Of arrays and objects; kNever if they cannot be compared.
  Equality value_equality() const;

  Rule string(Rule characters, Encoding encoding) const;
  // Without the spellings that `string_equality` would take for another string.
  Rule comparable_string(Rule characters, Encoding encoding) const;
  ListEntry member(Rule key_characters, Encoding encoding, Rule value) const;
  Rule array(Rule items) const { return bracketed("[", items, "]"); }
  Rule object(Rule members) const { return bracketed("{", members, "}"); }
  Rule comma() const { return builder_.sequence({builder_.literal(","), blank_}); }

  Rule constant(const Json& value) const;

 private:
  Rule bracketed(std::string_view open, Rule inside, std::string_view close) const;
  Rule constant(const Json& value, Encoding encoding) const;

  GrammarBuilder& builder_;
  std::optional<ArgumentSyntax::Quote> raw_quote_;
  bool has_python_literals_;
  std::vector<Encoding> encodings_;
  Rule null_;
  Rule blank_;
};

}  // namespace hf2q::schema
