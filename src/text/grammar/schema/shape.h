// A JSON Schema, with references followed and `allOf` merged, is a union of shapes. A shape points
// into the schema's document, and leaves the schemas of its items and properties unread, so a
// recursive schema has finitely many.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "text/grammar/rule_pool.h"

namespace hf2q::schema {

// Schemas that must all hold. With none, anything goes.
using Schemas = std::vector<const Json*>;

// Bits. The type "number" is kInteger | kFraction.
enum Type : unsigned {
  kNull = 1,
  kBoolean = 2,
  kInteger = 4,
  kFraction = 8,
  kString = 16,
  kArray = 32,
  kObject = 64,
  kAnyType = 127,
};

Type type_of(const Json& value);

// Equality as JSON Schema has it, where the order of keys does not count.
bool is_same_value(const Json& first, const Json& second);

struct Count {
  uint32_t least = 0;
  uint32_t most = kUnbounded;

  bool holds(size_t count) const { return count >= least && count <= most; }
  bool is_free() const { return least == 0 && most == kUnbounded; }
  Count operator&(const Count& other) const;
};

struct Bound {
  const Json* number;
  bool is_lower;
  bool is_exclusive;
};

struct Property {
  std::string name;
  Schemas schemas;
  bool is_required = false;
};

struct Shape {
  unsigned types = kAnyType;
  std::optional<std::vector<const Json*>> values;  // `enum` and `const`
  Schemas excluded;                                // `not`, and the other branches of a `oneOf`

  std::vector<Bound> bounds;
  std::vector<const Json*> divisors;

  Count length;
  std::vector<const Json*> patterns;
  std::vector<const Json*> formats;

  std::vector<Schemas> first_items;
  Schemas later_items;
  Count item_count;
  const Json* unique_items = nullptr;  // the keyword, if it is true

  std::vector<Property> properties;  // in the schema's order
  Schemas other_properties;
  Schemas property_names;
  Count property_count;
  const Json* min_properties = nullptr;  // the keyword behind `property_count.least`
  bool lists_properties = false;

  const Schemas& item(size_t index) const;
  const Property* find(std::string_view name) const;
  const Schemas& property(std::string_view name) const;

  // Other properties are valid unless a schema forbids them, but an author who lists properties and
  // says nothing of others does not want a model to invent any.
  bool writes_other_properties() const;

  // Whether every value of the type fits.
  bool takes_every(Type type) const;
};

// The values that fit both.
Shape merge(const Shape& first, const Shape& second);

}  // namespace hf2q::schema
