// The ways for a value of one shape to break a keyword of another.
#include <algorithm>
#include <set>

#include "text/grammar/schema/logic.h"

namespace hf2q::schema {

namespace {

bool has_free_keys(const Shape& shape) {
  return shape.writes_other_properties() || shape.has_key_patterns();
}

// A key that only another branch of a `oneOf` lists is not one for the model to write.
bool keeps_to_its_list(const Shape& shape, const Json& keyword) {
  return keyword.is_array() && !has_free_keys(shape);
}

}  // namespace

const Property* Logic::foreign_requirement(const Shape& shape, const Shape& other,
                                           const Json& keyword) {
  if (!keeps_to_its_list(shape, keyword)) return nullptr;
  for (const Property& property : other.properties) {
    if (property.is_required && shape.find(property.name) == nullptr) return &property;
  }
  return nullptr;
}

class Logic::Violations {
 public:
  Violations(Logic& logic, const Shape& shape, const Shape& other, const Json& keyword)
      : logic_(logic),
        reader_(logic.reader_),
        validator_(logic.validator_),
        shape_(shape),
        other_(other),
        keyword_(keyword),
        shared_(shape.types & other.types) {}

  std::optional<Shapes> find() {
    if (other_.is_relaxed) return std::nullopt;
    if (other_.values) {
      of_values();
    } else {
      if (shape_.types != shared_) add(~shared_);
      of_logic();
      if (shared_ & (kInteger | kFraction)) of_numbers();
      if (shared_ & kString) of_strings();
      if (shared_ & kArray) of_arrays();
      if (shared_ & kObject) of_objects();
    }
    return is_complete_ ? std::optional(std::move(ways_)) : std::nullopt;
  }

 private:
  // One more way, to be narrowed by the caller before the next is added.
  Shape& add(unsigned types) {
    Shape& way = ways_.emplace_back(reader_.copied(shape_));
    way.types &= types;
    return way;
  }

  Term negated(const Json* schema) const { return {schema, &keyword_}; }

  void add_counts(Type type, Count Shape::*count) {
    const auto [minimum, maximum] = other_.*count;
    for (const Count outside : {minimum > 0 ? Count{0, minimum - 1} : Count{1, 0},
                                maximum < kUnbounded ? Count{maximum + 1} : Count{1, 0}}) {
      const Count both = shape_.*count & outside;
      if (!both.is_empty()) add(type).*count = both;
    }
  }

  void of_values() {
    Shape& way = add(kAnyType);
    for (const Json* value : *other_.values) {
      if (!validator_.fits_keywords(other_, *value, Reading::kWide)) continue;
      if (!value->is_structured()) {
        way.excluded_values.push_back(value);
      } else if (validator_.accepts(shape_, *value, Reading::kNarrow)) {
        is_complete_ = false;
      }
    }
  }

  void add_fitting(const Schemas& schemas) {
    for (const Shape& more : reader_.shapes(schemas)) {
      if ((more.types & shared_) == 0) continue;
      ways_.emplace_back(logic_.refined(shape_, more)).types &= shared_;
    }
  }

  void of_logic() {
    for (const Term& excluded : other_.excluded) add_fitting({{excluded.schema}});
    for (const auto& [keyword, condition, then, otherwise] : other_.conditionals) {
      if (then != nullptr) add_fitting({{condition}, negated(then)});
      if (otherwise != nullptr) add_fitting({negated(condition), negated(otherwise)});
    }
  }

  void of_numbers() {
    const unsigned types = shared_ & (kInteger | kFraction);
    for (const auto& [number, is_lower, is_exclusive] : other_.bounds) {
      add(types).bounds.push_back({number, !is_lower, !is_exclusive});
    }
    for (const Json* divisor : other_.divisors) add(types).excluded_divisors.push_back(divisor);
  }

  void of_strings() {
    add_counts(kString, &Shape::length);
    for (const Json* pattern : other_.patterns) add(kString).excluded_patterns.push_back(pattern);
    for (const Json* format : other_.formats) add(kString).excluded_formats.push_back(format);
  }

  bool can_break(Schemas schemas, const Term& term) {
    append(schemas, {negated(term.schema)});
    return !logic_.is_void(schemas);
  }

  Shape& add_with_item(size_t index) {
    Shape& way = add(kArray);
    way.item_count.minimum = std::max(way.item_count.minimum, static_cast<uint32_t>(index + 1));
    return way;
  }

  void of_arrays() {
    add_counts(kArray, &Shape::item_count);
    const size_t tuple = std::max(shape_.first_items.size(), other_.first_items.size());
    for (size_t i = 0; i < tuple; ++i) {
      for (const Term& term : other_.item(i)) {
        Shape& way = add_with_item(i);
        way.first_items.resize(std::max(i + 1, way.first_items.size()), way.later_items);
        append(way.first_items[i], {negated(term.schema)});
      }
    }
    for (const Term& term : other_.later_items) {
      if (!can_break(shape_.later_items, term)) continue;
      Shape& way = add_with_item(tuple);
      if (validator_.are_apart(shape_.later_items, {term})) continue;
      is_complete_ &= tuple == 0 && way.contained.empty();
      way.contained.push_back(negated(term.schema));
    }
    for (const Term& term : other_.contained) {
      Shape& way = add(kArray);
      for (Schemas& item : way.first_items) append(item, {negated(term.schema)});
      append(way.later_items, {negated(term.schema)});
    }
    is_complete_ &= !other_.unique_items || shape_.unique_items || shape_.item_count.maximum <= 1;
  }

  void of_objects() {
    if (const Property* lacking = foreign_requirement(shape_, other_, keyword_)) {
      return add(kObject).forbid(lacking->name);
    }
    std::set<std::string> names;
    if (!keeps_to_its_list(shape_, keyword_)) {
      for (const Property& property : other_.properties) names.insert(property.name);
    }
    for (const Property& property : shape_.properties) names.insert(property.name);
    for (const std::string& name : names) of_property(name);

    add_counts(kObject, &Shape::property_count);
    if (!has_free_keys(shape_)) return;
    Schemas free_values;
    for (const KeyRule& rule : shape_.key_rules) {
      if (!rule.pattern && !rule.patterns) free_values.push_back(rule.value);
    }
    if (logic_.is_void(free_values)) return;
    for (const Term& term : other_.property_names) {
      is_complete_ &= !can_break(shape_.property_names, term);
    }
    for (KeyRule rule : other_.key_rules) {
      if (!can_break(free_values, rule.value)) continue;
      rule.value = negated(rule.value.schema);
      is_complete_ &= shape_.witnesses.empty();
      add(kObject).witnesses.push_back(rule);
    }
  }

  void of_property(const std::string& name) {
    if (!validator_.accepts(other_.property_names, name, Reading::kWide)) {
      add(kObject).property(name).is_required = true;
    }
    // Where the other requires it, being absent breaks that too, so one way covers both.
    const Property* theirs = other_.find(name);
    const bool may_be_absent = theirs != nullptr && theirs->is_required;
    const Schemas ours = validator_.property(shape_, name);
    bool has_way = false;
    for (const Term& term : validator_.property(other_, name, Reading::kWide)) {
      if (!can_break(ours, term)) continue;
      Property& property = add(kObject).property(name);
      if (!validator_.are_apart(ours, {term})) append(property.schemas, {negated(term.schema)});
      property.is_required |= !may_be_absent;
      has_way = true;
    }
    if (may_be_absent && !has_way) add(kObject).forbid(name);
  }

  Logic& logic_;
  Reader& reader_;
  Validator& validator_;
  const Shape& shape_;
  const Shape& other_;
  const Json& keyword_;
  unsigned shared_;
  Shapes ways_;
  bool is_complete_ = true;
};

std::optional<Shapes> Logic::violations(const Shape& shape, const Shape& other,
                                        const Json& keyword) {
  return Violations(*this, shape, other, keyword).find();
}

}  // namespace hf2q::schema
