// What can be told of shapes without changing them: whether a value fits one, and whether two
// plainly have no value in common.
#pragma once

#include "text/grammar/regex_class.h"
#include "text/grammar/schema/reader.h"

namespace hf2q::schema {

// A wide reading is asked for only of what is to be avoided. There a relaxed shape accepts nothing,
// so that relaxing always allows more.
class Validator {
 public:
  explicit Validator(Reader& reader) : builder_(reader.builder()), reader_(reader) {}

  bool accepts(const Schemas& schemas, const Json& value, Reading reading = Reading::kNarrow);
  bool accepts(const Shape& shape, const Json& value, Reading reading);

  // The same, but for the shape's list of `values`.
  bool fits_keywords(const Shape& shape, const Json& value, Reading reading);

  // All that the value under this key must fit.
  Schemas property(const Shape& shape, const std::string& name, Reading reading = Reading::kNarrow);

  bool covers(const KeyRule& rule, const std::string& name, Reading reading);

  // The keys that a rule covers, if the names that it lists are set aside.
  Rule keys_of(const KeyRule& rule, Encoding encoding, Reading reading);

  // Whether nothing that we write for `written` is valid under `other`. False if unsure.
  bool are_apart(const Schemas& written, const Schemas& other, int depth = kProofDepth);
  bool are_apart(const Shape& written, const Shape& other, int depth = kProofDepth);

 private:
  static constexpr int kProofDepth = 4;

  bool fits_logic(const Shape& shape, const Json& value, Reading reading);
  bool fits_items(const Shape& shape, const Json& array, Reading reading);
  bool fits_properties(const Shape& shape, const Json& object, Reading reading);
  Rule key_pattern(const std::string& pattern, Encoding encoding, Reading reading);

  bool are_strings_apart(const Shape& written, const Shape& other);
  bool are_arrays_apart(const Shape& written, const Shape& other, int depth);
  bool are_objects_apart(const Shape& written, const Shape& other, int depth);

  GrammarBuilder& builder_;
  Reader& reader_;
  std::map<std::tuple<const std::string*, Encoding, Reading>, Rule> key_patterns_;
  int depth_ = 0;
};

}  // namespace hf2q::schema
