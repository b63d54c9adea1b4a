#include "text/grammar/schema/shape.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace hf2q::schema {
namespace {

template <typename Item>
void add_new(std::vector<Item>& list, const std::vector<Item>& more) {
  const size_t known = list.size();
  for (const Item& item : more) {
    const auto end = list.begin() + static_cast<ptrdiff_t>(known);
    if (std::find(list.begin(), end, item) == end) list.push_back(item);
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
  append(both.contained, second.contained);
  both.item_count = both.item_count & second.item_count;
  if (second.unique_items != nullptr) both.unique_items = second.unique_items;
}

void merge_properties(Shape& both, const Shape& second) {
  if (both.properties.empty()) {
    both.properties = second.properties;
  } else {
    for (const Property& added : second.properties) {
      Property& property = both.property(added.name);
      append(property.schemas, added.schemas);
      property.is_required |= added.is_required;
    }
  }
  add_new(both.key_rules, second.key_rules);
  add_new(both.witnesses, second.witnesses);
  append(both.property_names, second.property_names);
  both.property_count = both.property_count & second.property_count;
  both.listing = std::max(both.listing, second.listing);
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
  return {std::max(minimum, other.minimum), std::min(maximum, other.maximum)};
}

const Schemas& Shape::item(size_t index) const {
  return index < first_items.size() ? first_items[index] : later_items;
}

const Property* Shape::find(std::string_view name) const {
  const auto found = std::find_if(properties.begin(), properties.end(),
                                  [&](const Property& property) { return property.name == name; });
  return found == properties.end() ? nullptr : &*found;
}

Property& Shape::property(const std::string& name) {
  const Property* listed = find(name);
  return listed != nullptr ? properties[listed - properties.data()]
                           : properties.emplace_back(Property{name});
}

void Shape::forbid(const std::string& name) {
  static const Json kNever = false;
  append(property(name).schemas, {{&kNever}});
}

bool Shape::writes_other_properties() const {
  return listing != Listing::kSome || is_open || property_count.minimum > properties.size() ||
         std::any_of(key_rules.begin(), key_rules.end(),
                     [](const KeyRule& rule) { return rule.pattern == nullptr; });
}

bool Shape::has_key_patterns() const {
  return std::any_of(key_rules.begin(), key_rules.end(),
                     [](const KeyRule& rule) { return rule.pattern != nullptr; });
}

bool Shape::limits_strings() const {
  return !length.is_free() || !patterns.empty() || !formats.empty() || !excluded_patterns.empty() ||
         !excluded_formats.empty();
}

bool Shape::limits_numbers() const {
  return !bounds.empty() || !divisors.empty() || !excluded_divisors.empty();
}

size_t Shape::weight() const {
  return 4 * properties.size() + first_items.size() + excluded.size() + conditionals.size() +
         bounds.size() + key_rules.size() + excluded_values.size() + (values ? values->size() : 0);
}

void append(Schemas& schemas, const Schemas& more) { add_new(schemas, more); }

Shape merge(const Shape& first, const Shape& second) {
  Shape both = first;
  both.types &= second.types;
  merge_values(both, second);
  for (const auto places :
       {&Shape::excluded_values, &Shape::divisors, &Shape::excluded_divisors, &Shape::patterns,
        &Shape::formats, &Shape::excluded_patterns, &Shape::excluded_formats, &Shape::unions}) {
    add_new(both.*places, second.*places);
  }
  append(both.excluded, second.excluded);
  add_new(both.conditionals, second.conditionals);
  both.bounds.insert(both.bounds.end(), second.bounds.begin(), second.bounds.end());
  both.length = both.length & second.length;
  merge_items(both, second);
  merge_properties(both, second);
  both.is_relaxed |= second.is_relaxed;
  both.is_open |= second.is_open;
  return both;
}

}  // namespace hf2q::schema
