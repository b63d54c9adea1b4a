#include "text/grammar/schema/validator.h"

#include <algorithm>

#include "text/grammar/schema/scalars.h"

namespace hf2q::schema {
namespace {

bool has_value(const Places& values, const Json& value) {
  return std::any_of(values.begin(), values.end(),
                     [&](const Json* listed) { return is_same_value(*listed, value); });
}

}  // namespace

bool Validator::accepts(const Schemas& schemas, const Json& value, Reading reading) {
  if (schemas.empty()) return true;
  if (depth_ == 2 * kMaxJsonDepth) {
    reader_.document().reject(*schemas.front().schema,
                              "this schema is defined in terms of itself alone");
    return reading == Reading::kNarrow;
  }
  ++depth_;
  const Shapes& shapes = reader_.shapes(schemas);
  const bool is_accepted = std::any_of(shapes.begin(), shapes.end(), [&](const Shape& shape) {
    return accepts(shape, value, reading);
  });
  --depth_;
  return is_accepted;
}

bool Validator::accepts(const Shape& shape, const Json& value, Reading reading) {
  if (shape.values) {
    builder_.pool().spend(1 + shape.values->size() / 8);
    if (!has_value(*shape.values, value)) return false;
  }
  return fits_keywords(shape, value, reading);
}

bool Validator::fits_keywords(const Shape& shape, const Json& value, Reading reading) {
  builder_.pool().spend(1 + shape.excluded_values.size() / 8);
  const Type type = type_of(value);
  if ((shape.types & type) == 0 || (shape.is_relaxed && reading == Reading::kWide) ||
      has_value(shape.excluded_values, value) || !fits_logic(shape, value, reading)) {
    return false;
  }
  if (type == kArray) return fits_items(shape, value, reading);
  if (type == kObject) return fits_properties(shape, value, reading);
  if (type == kString && shape.limits_strings()) {
    return builder_.matches(characters_rule(builder_, shape, Encoding::kUtf8, reading),
                            value.get_ref<const std::string&>());
  }
  return !value.is_number() || !shape.limits_numbers() || number_fits(builder_, shape, value);
}

bool Validator::fits_logic(const Shape& shape, const Json& value, Reading reading) {
  const auto fits = [&](const Json* schema, Reading how) {
    return schema == nullptr || accepts(Schemas{{schema}}, value, how);
  };
  for (const Term& excluded : shape.excluded) {
    if (fits(excluded.schema, opposite(reading))) return false;
  }
  for (const auto& [keyword, condition, then, otherwise] : shape.conditionals) {
    if (fits(condition, reading) && fits(then, reading)) continue;
    if (fits(condition, opposite(reading)) || !fits(otherwise, reading)) return false;
  }
  return true;
}

bool Validator::fits_items(const Shape& shape, const Json& array, Reading reading) {
  for (size_t i = 0; i < array.size(); ++i) {
    if (!accepts(shape.item(i), array[i], reading)) return false;
    for (size_t j = 0; j < i && shape.unique_items != nullptr; ++j) {
      builder_.pool().spend(1);
      if (is_same_value(array[i], array[j])) return false;
    }
  }
  for (const Term& wanted : shape.contained) {
    const auto is_it = [&](const Json& item) { return accepts(Schemas{wanted}, item, reading); };
    if (std::none_of(array.begin(), array.end(), is_it)) return false;
  }
  return shape.item_count.holds(array.size());
}

bool Validator::fits_properties(const Shape& shape, const Json& object, Reading reading) {
  builder_.pool().spend(shape.properties.size() * object.size() / 8);
  for (const Property& listed : shape.properties) {
    if (listed.is_required && !object.contains(listed.name)) return false;
  }
  const auto& members = object.get_ref<const Json::object_t&>();
  for (const auto& [name, value] : members) {
    if (!accepts(shape.property_names, name, reading)) return false;
    if (!accepts(property(shape, name, reading), value, reading)) return false;
  }
  for (const KeyRule& witness : shape.witnesses) {
    const auto is_it = [&](const auto& member) {
      return covers(witness, member.first, reading) &&
             accepts(Schemas{witness.value}, member.second, reading);
    };
    if (std::none_of(members.begin(), members.end(), is_it)) return false;
  }
  return shape.property_count.holds(object.size());
}

Rule Validator::key_pattern(const std::string& pattern, Encoding encoding, Reading reading) {
  const auto [entry, is_new] = key_patterns_.try_emplace({&pattern, encoding, reading});
  if (is_new) {
    entry->second = regex_rule(builder_, pattern, RegexMatch::kAnywhere, encoding, reading);
  }
  return entry->second;
}

Rule Validator::keys_of(const KeyRule& rule, Encoding encoding, Reading reading) {
  if (rule.pattern != nullptr) return key_pattern(*rule.pattern, encoding, reading);
  if (rule.patterns == nullptr) return Rule::kEverything;
  std::vector<Rule> matched;
  for (const auto& member : rule.patterns->get_ref<const Json::object_t&>()) {
    matched.push_back(key_pattern(member.first, encoding, opposite(reading)));
  }
  return builder_.subtract(builder_.any_text(encoding), builder_.choice(matched));
}

bool Validator::covers(const KeyRule& rule, const std::string& name, Reading reading) {
  if (rule.listed != nullptr) {
    builder_.pool().spend(rule.listed->size() / 16);
    if (rule.listed->contains(name)) return false;
  }
  return builder_.matches(keys_of(rule, Encoding::kUtf8, reading), name);
}

Schemas Validator::property(const Shape& shape, const std::string& name, Reading reading) {
  builder_.pool().spend(1 + shape.properties.size() / 16);
  const Property* listed = shape.find(name);
  Schemas schemas = listed != nullptr ? listed->schemas : Schemas{};
  for (const KeyRule& rule : shape.key_rules) {
    if (covers(rule, name, opposite(reading))) append(schemas, {rule.value});
  }
  return schemas;
}

bool Validator::are_apart(const Schemas& written, const Schemas& other, int depth) {
  if (depth == 0) return false;
  for (const Shape& first : reader_.shapes(written)) {
    for (const Shape& second : reader_.shapes(other)) {
      if (!are_apart(first, second, depth - 1)) return false;
    }
  }
  return true;
}

bool Validator::are_apart(const Shape& written, const Shape& other, int depth) {
  builder_.pool().spend(1);
  const unsigned shared = written.types & other.types;
  if (shared == 0) return true;
  if (const auto& values = written.values ? written.values : other.values) {
    return std::none_of(values->begin(), values->end(), [&](const Json* value) {
      return accepts(other, *value, Reading::kWide) && accepts(written, *value, Reading::kNarrow);
    });
  }
  if (shared & (kNull | kBoolean | kInteger | kFraction)) return false;
  if (shared & kString && !are_strings_apart(written, other)) return false;
  if (shared & kArray && !are_arrays_apart(written, other, depth)) return false;
  return (shared & kObject) == 0 || are_objects_apart(written, other, depth);
}

bool Validator::are_strings_apart(const Shape& written, const Shape& other) {
  const Rule avoided = characters_rule(builder_, other, Encoding::kUtf8, Reading::kWide);
  return builder_.intersect(characters_rule(builder_, written, Encoding::kUtf8), avoided) ==
         Rule::kNothing;
}

bool Validator::are_arrays_apart(const Shape& written, const Shape& other, int depth) {
  const Count count = written.item_count & other.item_count;
  const size_t distinct = std::max(written.first_items.size(), other.first_items.size()) + 1;
  for (size_t i = 0; i < std::min<size_t>(count.minimum, distinct); ++i) {
    if (are_apart(written.item(i), other.item(i), depth)) return true;
  }
  return count.is_empty();
}

bool Validator::are_objects_apart(const Shape& written, const Shape& other, int depth) {
  for (const Shape* shape : {&written, &other}) {
    for (const auto& [name, schemas, is_required] : shape->properties) {
      if (is_required &&
          are_apart(property(written, name), property(other, name, Reading::kWide), depth)) {
        return true;
      }
    }
  }
  return (written.property_count & other.property_count).is_empty();
}

}  // namespace hf2q::schema
