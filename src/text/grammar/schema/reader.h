// Reads the keywords of a JSON Schema, of any draft from 4 to 2020-12, into shapes. Annotations and
// keywords that no draft defines say nothing about validity, and are passed over.
#pragma once

#include <map>

#include "text/grammar/schema/shape.h"

namespace hf2q::schema {

class Reader {
 public:
  // The work is charged to `budget`. Both must outlive the reader.
  Reader(const Json& document, RulePool& budget) : document_(document), budget_(budget) {}

  // The result lives as long as the reader.
  const std::vector<Shape>& shapes(const Schemas& schemas);

  // Throws an InputError with the JSON pointer of `place`, a value in the document.
  [[noreturn]] void fail(const Json& place, std::string_view problem) const;

 private:
  std::vector<Shape> read(const Json& schema);
  std::vector<Shape> read_union(const Json& branches, bool is_exclusive);
  std::vector<Shape> merge_all(const std::vector<Shape>& first, const std::vector<Shape>& second,
                               const Json& place);
  const Json& resolve(const Json& reference);

  const Json& document_;
  RulePool& budget_;
  std::map<Schemas, std::vector<Shape>> shapes_;
  Schemas being_read_;
};

// The shape of a schema's own keywords: all but `$ref`, `allOf`, `anyOf` and `oneOf`.
Shape read_keywords(const Json& schema, const Reader& reader);

}  // namespace hf2q::schema
