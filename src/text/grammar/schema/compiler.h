// From the shapes of one document to rules.
#pragma once

#include <set>

#include "text/grammar/schema/logic.h"
#include "text/grammar/schema/notation.h"
#include "text/grammar/schema/scalars.h"

namespace hf2q::schema {

class Compiler {
 public:
  // All three must outlive the compiler.
  Compiler(GrammarBuilder& builder, Document& document, const ArgumentSyntax& syntax);

  // Either is kNothing if no value fits.
  Rule any_value() { return values({{&document_.root()}}); }
  Rule arguments();

  // The innermost schema to blame for that.
  const Json& impossible() const { return impossible_ ? *impossible_ : document_.root(); }

  std::vector<Parameter> parameters() const { return {parameters_.begin(), parameters_.end()}; }

 private:
  struct Compiled {
    std::optional<Rule> rule;
    std::optional<Rule> forward;  // for uses inside itself
  };

  // Keys that are not listed, and whose values fit the same schemas.
  struct KeyClass {
    Rule names;
    Schemas value;
    std::set<const std::string*> matched;  // the patterns that these keys match
  };

  // How the members of an object are written.
  struct MemberSyntax {
    Encoding encoding;
    Equality equality;
    Rule separator;
    std::function<ListEntry(Rule name, const Schemas& value)> write;
  };

  Rule values(const Schemas& schemas, unsigned types = kAnyType);
  void add_values(const Shape& shape, unsigned types, std::vector<Rule>& options);
  Rule texts(const Schemas& schemas, Encoding encoding);
  Rule texts(const Shape& shape, Encoding encoding);
  Rule numbers(const Shape& shape, Exponents exponents);
  Places other_constants(const Shape& shape);

  // In arrays.cc.
  Rule items(const Shape& shape, Encoding encoding);
  Rule items_in_order(const Shape& shape);
  std::vector<ListEntry> distinct_items(const Schemas& schemas, Encoding encoding);

  // In objects.cc.
  MemberSyntax in_braces(Encoding encoding);
  MemberSyntax in_tags();
  Shape shape_of_object(const Json& object);
  ListEntry listed_member(const Shape& shape, const Property& property, const MemberSyntax& syntax);
  Rule members(const Shape& shape, const MemberSyntax& syntax);
  std::vector<KeyClass> key_classes(const Shape& shape, Encoding encoding);

  GrammarBuilder& b_;
  Document& document_;
  const ArgumentSyntax& syntax_;
  Reader reader_;
  Validator validator_;
  Logic logic_;
  Notation notation_;
  std::map<std::pair<Schemas, unsigned>, Compiled> compiled_;
  std::set<Parameter> parameters_;
  const Json* impossible_ = nullptr;
  int depth_ = 0;
};

}  // namespace hf2q::schema
