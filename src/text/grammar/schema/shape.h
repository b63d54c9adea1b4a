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

// A schema that must hold, or one that must not.
struct Term {
  const Json* schema;
  const Json* negated_by = nullptr;  // the value of the keyword that says so: `not`, `oneOf`, `if`

  auto operator<=>(const Term&) const = default;
};

// Terms that must all hold. With none, anything goes.
using Schemas = std::vector<Term>;

// Values in the document.
using Places = std::vector<const Json*>;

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
  uint32_t minimum = 0;
  uint32_t maximum = kUnbounded;

  bool holds(size_t count) const { return count >= minimum && count <= maximum; }
  bool is_empty() const { return minimum > maximum; }
  bool is_free() const { return minimum == 0 && maximum == kUnbounded; }
  Count operator&(const Count& other) const;
};

struct Bound {
  const Json* number;
  bool is_lower;
  bool is_exclusive;
};

struct Property {
  std::string name;
  Schemas schemas;  // key rules may add more
  bool is_required = false;
};

// What the values of some keys must be: of those that match `pattern`, or else of those that are
// neither in `listed` nor match one of `patterns`.
struct KeyRule {
  Term value;
  const std::string* pattern = nullptr;
  const Json* listed = nullptr;    // an object with these keys, as under `properties`
  const Json* patterns = nullptr;  // the object under `patternProperties`

  bool operator==(const KeyRule&) const = default;
};

// `if`, or a dependency.
struct Conditional {
  const Json* keyword;
  const Json* condition;
  const Json* then;  // either may be null
  const Json* otherwise;

  bool operator==(const Conditional&) const = default;
};

// What a schema's `properties` holds.
enum class Listing { kAbsent, kEmpty, kSome };

struct Shape {
  unsigned types = kAnyType;
  std::optional<Places> values;  // `enum` and `const`
  Places excluded_values;        // no arrays or objects

  // `Logic` turns these into further shapes.
  Schemas excluded;  // negated terms
  std::vector<Conditional> conditionals;

  std::vector<Bound> bounds;
  Places divisors;
  Places excluded_divisors;

  Count length;
  Places patterns;
  Places formats;
  Places excluded_patterns;
  Places excluded_formats;

  std::vector<Schemas> first_items;
  Schemas later_items;
  Schemas contained;  // each holds for some item
  Count item_count;
  const Json* unique_items = nullptr;  // the keyword, if it is true

  std::vector<Property> properties;
  std::vector<KeyRule> key_rules;
  std::vector<KeyRule> witnesses;  // at most one; it holds for some key
  Schemas property_names;
  Count property_count;
  Listing listing = Listing::kAbsent;
  Places unions;  // each `anyOf` with several lists of properties that this is a branch of

  bool is_relaxed = false;  // a keyword was left out
  bool is_open = false;     // and it may have listed properties

  const Schemas& item(size_t index) const;
  const Property* find(std::string_view name) const;

  // Adds the property if it is new.
  Property& property(const std::string& name);

  void forbid(const std::string& name);

  // Other properties are valid unless a schema forbids them, but an author who lists properties and
  // says nothing of others does not want a model to invent any. Those that match a pattern are
  // written either way.
  bool writes_other_properties() const;
  bool has_key_patterns() const;

  bool limits_strings() const;
  bool limits_numbers() const;

  // Roughly, the steps that copying it takes.
  size_t weight() const;
};

using Shapes = std::vector<Shape>;

// The values that fit both.
Shape merge(const Shape& first, const Shape& second);

// Adds those of `more` that `schemas` lacks.
void append(Schemas& schemas, const Schemas& more);

}  // namespace hf2q::schema
