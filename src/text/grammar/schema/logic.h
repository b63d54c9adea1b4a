// What can be proved about shapes. This filters the values of an `enum`, and settles `oneOf` and
// `not`, which a grammar can enforce only where the answer is plain from the schemas.
#pragma once

#include "text/grammar/builder.h"
#include "text/grammar/regex_class.h"
#include "text/grammar/schema/reader.h"

namespace hf2q::schema {

class Logic {
 public:
  Logic(GrammarBuilder& builder, Reader& reader) : builder_(builder), reader_(reader) {}

  bool accepts(const Schemas& schemas, const Json& value, Reading reading = Reading::kNarrow);

  // The shapes of `schemas`, with nothing left to exclude and only values that fit. An InputError
  // if an exclusion cannot be settled.
  std::vector<Shape> settled_shapes(const Schemas& schemas);

 private:
  bool accepts(const Shape& shape, const Json& value, Reading reading);
  bool fits_keywords(const Shape& shape, const Json& value, Reading reading);
  bool fits_items(const Shape& shape, const Json& array, Reading reading);
  bool fits_properties(const Shape& shape, const Json& object, Reading reading);
  Rule text_rule(const Shape& shape, Reading reading);
  void exclude(Shape& shape, const Json& excluded);

  // Whether nothing that we write for `written` is valid under `other`. False if unsure.
  bool are_apart(const Schemas& written, const Schemas& other, int depth);
  bool are_apart(const Shape& written, const Shape& other, int depth);
  bool are_numbers_apart(const Shape& written, const Shape& other);
  bool are_strings_apart(const Shape& written, const Shape& other);
  bool are_arrays_apart(const Shape& written, const Shape& other, int depth);
  bool are_objects_apart(const Shape& written, const Shape& other, int depth);

  GrammarBuilder& builder_;
  Reader& reader_;
  int depth_ = 0;
};

}  // namespace hf2q::schema
