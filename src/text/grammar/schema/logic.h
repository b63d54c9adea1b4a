// Turns `not`, `oneOf`, `if` and dependencies into plain unions of shapes, which a grammar can
// write. To fail a schema is to break one of its keywords, so each way to break one is a shape.
#pragma once

#include "text/grammar/schema/validator.h"

namespace hf2q::schema {

class Logic {
 public:
  Logic(Reader& reader, Validator& validator) : reader_(reader), validator_(validator) {}

  // The shapes of `schemas`, with no exclusion or conditional left, and only values that fit. A
  // keyword that cannot be settled is rejected. The result lives as long as the logic.
  const Shapes& settled_shapes(const Schemas& schemas);

 private:
  void borrow_properties(Shape& shape);
  bool settle(Shape shape, Shapes& settled);
  void apply(const Conditional& conditional, Shapes& shapes);
  void exclude_all(std::span<const Term> terms, Shapes& shapes);
  bool exclude(const Term& term, Shapes& shapes);

  // Takes out the types and values that the shape plainly cannot have. False if nothing is left.
  bool prune(Shape& shape);
  bool is_void(const Schemas& schemas);

  Shape refined(const Shape& shape, const Shape& more);

  // A property that `other` requires and that the model does not write for `shape`, or null.
  static const Property* foreign_requirement(const Shape& shape, const Shape& other,
                                             const Json& keyword);

  class Violations;
  // The ways for `shape` to fail `other`, not yet settled. Nothing if there is no saying.
  std::optional<Shapes> violations(const Shape& shape, const Shape& other, const Json& keyword);

  Reader& reader_;
  Validator& validator_;
  std::map<Schemas, Shapes> settled_;
  std::map<Schemas, bool> is_void_;
  int depth_ = 0;
  int void_depth_ = 0;
};

}  // namespace hf2q::schema
