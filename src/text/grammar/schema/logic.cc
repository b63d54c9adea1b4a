#include "text/grammar/schema/logic.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "text/grammar/schema/scalars.h"

namespace hf2q::schema {
namespace {

constexpr int kProofDepth = 4;
constexpr Type kTypes[] = {kNull, kBoolean, kInteger, kFraction, kString, kArray, kObject};

bool is_empty(const Count& count) { return count.least > count.most; }

}  // namespace

bool Logic::accepts(const Schemas& schemas, const Json& value, Reading reading) {
  if (schemas.empty()) return true;
  if (++depth_ > 2 * kMaxJsonDepth) {
    reader_.fail(*schemas.front(), "this schema is defined in terms of itself alone");
  }
  const std::vector<Shape>& shapes = reader_.shapes(schemas);
  const bool is_accepted = std::any_of(shapes.begin(), shapes.end(), [&](const Shape& shape) {
    return accepts(shape, value, reading);
  });
  --depth_;
  return is_accepted;
}

bool Logic::accepts(const Shape& shape, const Json& value, Reading reading) {
  if (shape.values) {
    builder_.pool().spend(shape.values->size() / 8);
    const auto is_it = [&](const Json* listed) { return is_same_value(*listed, value); };
    if (std::none_of(shape.values->begin(), shape.values->end(), is_it)) return false;
  }
  return fits_keywords(shape, value, reading);
}

bool Logic::fits_keywords(const Shape& shape, const Json& value, Reading reading) {
  builder_.pool().spend(1);
  const Type type = type_of(value);
  if ((shape.types & type) == 0) return false;
  for (const Json* excluded : shape.excluded) {
    if (accepts({excluded}, value, opposite(reading))) return false;
  }
  if (type == kArray) return fits_items(shape, value, reading);
  if (type == kObject) return fits_properties(shape, value, reading);
  if (type == kString) {
    return builder_.matches(text_rule(shape, reading), value.get_ref<const std::string&>());
  }
  if (!value.is_number() || (shape.bounds.empty() && shape.divisors.empty())) return true;
  return number_fits(builder_, reader_, shape, value);
}

bool Logic::fits_items(const Shape& shape, const Json& array, Reading reading) {
  for (size_t i = 0; i < array.size(); ++i) {
    if (!accepts(shape.item(i), array[i], reading)) return false;
    for (size_t j = 0; j < i && shape.unique_items != nullptr; ++j) {
      builder_.pool().spend(1);
      if (is_same_value(array[i], array[j])) return false;
    }
  }
  return shape.item_count.holds(array.size());
}

bool Logic::fits_properties(const Shape& shape, const Json& object, Reading reading) {
  builder_.pool().spend(shape.properties.size() * object.size() / 8);
  for (const Property& property : shape.properties) {
    if (property.is_required && !object.contains(property.name)) return false;
  }
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (!accepts(shape.property_names, name, reading)) return false;
    if (!accepts(shape.property(name), value, reading)) return false;
  }
  return shape.property_count.holds(object.size());
}

Rule Logic::text_rule(const Shape& shape, Reading reading) {
  const Spelling plain = [this](const CharSet& set) { return builder_.character(set); };
  return characters_rule(builder_, reader_, shape, plain, reading);
}

std::vector<Shape> Logic::settled_shapes(const Schemas& schemas) {
  std::vector<Shape> shapes = reader_.shapes(schemas);
  for (Shape& shape : shapes) {
    if (shape.values) {
      std::erase_if(*shape.values, [&](const Json* value) {
        return !fits_keywords(shape, *value, Reading::kNarrow);
      });
      shape.excluded.clear();
    }
    for (const Json* excluded : std::exchange(shape.excluded, {})) exclude(shape, *excluded);
  }
  return shapes;
}

void Logic::exclude(Shape& shape, const Json& excluded) {
  for (const Shape& other : reader_.shapes({&excluded})) {
    for (const Type type : kTypes) {
      if (other.takes_every(type)) shape.types &= ~type;
    }
    // We cannot write only those numbers that are not whole.
    const bool is_fractional = (shape.types & (kInteger | kFraction)) == kFraction;
    if (is_fractional || !are_apart(shape, other, kProofDepth)) {
      reader_.fail(excluded,
                   "cannot rule out the values of this schema; oneOf and not need schemas that "
                   "differ in type, constant, range, pattern, format or a required property");
    }
  }
}

bool Logic::are_apart(const Schemas& written, const Schemas& other, int depth) {
  if (depth == 0) return false;
  for (const Shape& first : reader_.shapes(written)) {
    for (const Shape& second : reader_.shapes(other)) {
      if (!are_apart(first, second, depth - 1)) return false;
    }
  }
  return true;
}

bool Logic::are_apart(const Shape& written, const Shape& other, int depth) {
  builder_.pool().spend(1);
  if (const auto& values = written.values ? written.values : other.values) {
    return std::none_of(values->begin(), values->end(), [&](const Json* value) {
      return accepts(other, *value, Reading::kWide) && accepts(written, *value, Reading::kNarrow);
    });
  }
  const unsigned shared = written.types & other.types;
  if (shared & (kNull | kBoolean)) return false;
  if (shared & (kInteger | kFraction) && !are_numbers_apart(written, other)) return false;
  if (shared & kString && !are_strings_apart(written, other)) return false;
  if (shared & kArray && !are_arrays_apart(written, other, depth)) return false;
  return (shared & kObject) == 0 || are_objects_apart(written, other, depth);
}

// A rule has only as many digits as its own bounds need, so two rules can miss each other where
// their ranges overlap. A number with no bounds may have an exponent, which reaches every range.
bool Logic::are_numbers_apart(const Shape& written, const Shape& other) {
  if (written.bounds.empty() && written.divisors.empty() && written.types & kFraction) return false;
  return number_rule(builder_, reader_, merge(written, other)) == Rule::kNothing;
}

bool Logic::are_strings_apart(const Shape& written, const Shape& other) {
  const Rule avoided = text_rule(other, Reading::kWide);
  return builder_.intersect(text_rule(written, Reading::kNarrow), avoided) == Rule::kNothing;
}

bool Logic::are_arrays_apart(const Shape& written, const Shape& other, int depth) {
  const Count count = written.item_count & other.item_count;
  const size_t distinct = std::max(written.first_items.size(), other.first_items.size()) + 1;
  for (size_t i = 0; i < std::min<size_t>(count.least, distinct); ++i) {
    if (are_apart(written.item(i), other.item(i), depth)) return true;
  }
  return is_empty(count);
}

bool Logic::are_objects_apart(const Shape& written, const Shape& other, int depth) {
  builder_.pool().spend(written.properties.size() * other.properties.size() / 8);
  for (const Shape* shape : {&written, &other}) {
    for (const auto& [name, schemas, is_required] : shape->properties) {
      if (!is_required) continue;
      if (written.find(name) == nullptr && !written.writes_other_properties()) return true;
      if (are_apart(written.property(name), other.property(name), depth)) return true;
    }
  }
  return is_empty(written.property_count & other.property_count);
}

}  // namespace hf2q::schema
