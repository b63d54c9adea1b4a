#include "text/grammar/schema/shape.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace hf2q::schema {
namespace {

void append(Schemas& list, const Schemas& more) {
  for (const Json* schema : more) {
    if (std::find(list.begin(), list.end(), schema) == list.end()) list.push_back(schema);
  }
}

void merge_values(Shape& both, const Shape& second) {
  if (!second.values) return;
  if (!both.values) {
    both.values = second.values;
    return;
  }
  std::erase_if(*both.values, [&](const Json* value) {
    return std::none_of(second.values->begin(), second.values->end(),
                        [&](const Json* other) { return is_same_value(*value, *other); });
  });
}

void merge_items(Shape& both, const Shape& second) {
  both.first_items.resize(std::max(both.first_items.size(), second.first_items.size()),
                          both.later_items);
  for (size_t i = 0; i < both.first_items.size(); ++i) append(both.first_items[i], second.item(i));
  append(both.later_items, second.later_items);
  both.item_count = both.item_count & second.item_count;
  if (second.unique_items != nullptr) both.unique_items = second.unique_items;
}

void merge_properties(Shape& both, const Shape& first, const Shape& second) {
  for (Property& property : both.properties) {
    const Property* same = second.find(property.name);
    append(property.schemas, second.property(property.name));
    property.is_required |= same != nullptr && same->is_required;
  }
  for (const Property& property : second.properties) {
    if (first.find(property.name) != nullptr) continue;
    append(both.properties.emplace_back(property).schemas, first.other_properties);
  }
  append(both.other_properties, second.other_properties);
  append(both.property_names, second.property_names);
  if (second.property_count.least > first.property_count.least) {
    both.min_properties = second.min_properties;
  }
  both.property_count = both.property_count & second.property_count;
  both.lists_properties |= second.lists_properties;
}

}  // namespace

Type type_of(const Json& value) {
  if (value.is_null()) return kNull;
  if (value.is_boolean()) return kBoolean;
  if (value.is_number()) return std::fmod(value.get<double>(), 1) == 0 ? kInteger : kFraction;
  if (value.is_string()) return kString;
  return value.is_array() ? kArray : kObject;
}

bool is_same_value(const Json& first, const Json& second) {
  if (!first.is_structured()) return first == second;
  if (first.type() != second.type() || first.size() != second.size()) return false;
  if (first.is_array())
    return std::equal(first.begin(), first.end(), second.begin(), is_same_value);
  for (auto member = first.begin(); member != first.end(); ++member) {
    const auto other = second.find(member.key());
    if (other == second.end() || !is_same_value(*member, *other)) return false;
  }
  return true;
}

Count Count::operator&(const Count& other) const {
  return {std::max(least, other.least), std::min(most, other.most)};
}

const Schemas& Shape::item(size_t index) const {
  return index < first_items.size() ? first_items[index] : later_items;
}

const Property* Shape::find(std::string_view name) const {
  const auto found = std::find_if(properties.begin(), properties.end(),
                                  [&](const Property& property) { return property.name == name; });
  return found == properties.end() ? nullptr : &*found;
}

const Schemas& Shape::property(std::string_view name) const {
  const Property* listed = find(name);
  return listed != nullptr ? listed->schemas : other_properties;
}

bool Shape::writes_other_properties() const {
  return !lists_properties || !other_properties.empty() || property_count.least > properties.size();
}

bool Shape::takes_every(Type type) const {
  if ((types & type) == 0 || values || !excluded.empty()) return false;
  if (type == kInteger || type == kFraction) return bounds.empty() && divisors.empty();
  if (type == kString) return length.is_free() && patterns.empty() && formats.empty();
  if (type == kArray) {
    return first_items.empty() && later_items.empty() && item_count.is_free() && !unique_items;
  }
  return type != kObject || (properties.empty() && other_properties.empty() &&
                             property_names.empty() && property_count.is_free());
}

Shape merge(const Shape& first, const Shape& second) {
  Shape both = first;
  both.types &= second.types;
  merge_values(both, second);
  append(both.excluded, second.excluded);
  both.bounds.insert(both.bounds.end(), second.bounds.begin(), second.bounds.end());
  append(both.divisors, second.divisors);
  both.length = both.length & second.length;
  append(both.patterns, second.patterns);
  append(both.formats, second.formats);
  merge_items(both, second);
  merge_properties(both, first, second);
  return both;
}

}  // namespace hf2q::schema
