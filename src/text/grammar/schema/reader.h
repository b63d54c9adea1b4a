// Reads the keywords of a JSON Schema, of any draft from 3 to 2020-12, into shapes. Annotations and
// keywords that no draft defines say nothing about validity, and are passed over.
#pragma once

#include <deque>
#include <map>
#include <nlohmann/json.hpp>

#include "text/grammar/builder.h"
#include "text/grammar/schema/document.h"
#include "text/grammar/schema/shape.h"

namespace hf2q::schema {

class Reader {
 public:
  // Both must outlive the reader.
  Reader(GrammarBuilder& builder, Document& document) : builder_(builder), document_(document) {}

  GrammarBuilder& builder() const { return builder_; }
  Document& document() const { return document_; }

  // The result lives as long as the reader.
  const Shapes& shapes(const Schemas& schemas);

  // `merge`, and a copy, with their time and memory accounted for.
  Shape merged(const Shape& first, const Shape& second);
  Shape copied(const Shape& shape);

  // Holds a schema that the document only implies.
  const Json& keep(Json schema) { return implied_.emplace_back(std::move(schema)); }

 private:
  Shapes read(const Json& schema);
  std::optional<Shapes> read_union(const Json& branches, bool is_exclusive);
  void merge_into(Shapes& all, const std::optional<Shapes>& more, const Json& place);
  void charge(size_t steps);

  GrammarBuilder& builder_;
  Document& document_;
  MemoryReservation reservation_;
  size_t unreserved_steps_ = 0;
  std::map<Schemas, Shapes> shapes_;
  std::deque<Json> implied_;
  Places being_read_;
};

// The shape of a schema's own keywords: all but `$ref`, `allOf`, `anyOf` and `oneOf`.
Shape read_keywords(const Json& schema, Reader& reader);

}  // namespace hf2q::schema
