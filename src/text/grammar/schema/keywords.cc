// The keywords that constrain one value.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "text/grammar/schema/reader.h"

namespace hf2q::schema {
namespace {

constexpr const char* kUnsupported[] = {
    "if",           "contains",         "patternProperties", "dependentRequired",
    "$dynamicRef",  "unevaluatedItems", "dependentSchemas",  "unevaluatedProperties",
    "dependencies", "$recursiveRef"};

constexpr std::pair<std::string_view, unsigned> kTypeNames[] = {
    {"null", kNull},       {"boolean", kBoolean},
    {"integer", kInteger}, {"number", kInteger | kFraction},
    {"string", kString},   {"array", kArray},
    {"object", kObject}};

class KeywordReader {
 public:
  KeywordReader(const Json& schema, const Reader& reader) : schema_(schema), reader_(reader) {}

  Shape read() {
    for (const char* keyword : kUnsupported) {
      const Json* value = find(keyword);
      if (value != nullptr) reader_.fail(*value, "this keyword is not supported");
    }
    read_types();
    read_values();
    read_numbers();
    read_strings();
    read_arrays();
    read_objects();
    return std::move(shape_);
  }

 private:
  using Test = bool (Json::*)() const noexcept;

  const Json* find(const char* keyword) const {
    const auto found = schema_.find(keyword);
    return found == schema_.end() ? nullptr : &*found;
  }

  const Json* find(const char* keyword, Test is_right, const std::string& expected) const {
    const Json* value = find(keyword);
    if (value != nullptr && !(value->*is_right)()) reader_.fail(*value, "this must be " + expected);
    return value;
  }

  bool is_true(const char* keyword) const {
    const Json* value = find(keyword, &Json::is_boolean, "true or false");
    return value != nullptr && value->get<bool>();
  }

  Schemas schemas_at(const char* keyword) const {
    const Json* schema = find(keyword);
    return schema != nullptr ? Schemas{schema} : Schemas{};
  }

  Count count(const char* least, const char* most) const {
    const auto number = [&](const char* keyword, uint32_t fallback) {
      const Json* value = find(keyword);
      if (value == nullptr) return fallback;
      if (type_of(*value) != kInteger || value->get<double>() < 0) {
        reader_.fail(*value, "this must be a whole number, and not negative");
      }
      return static_cast<uint32_t>(std::min<double>(value->get<double>(), kUnbounded));
    };
    return {number(least, 0), number(most, kUnbounded)};
  }

  unsigned type_named(const Json& name) const {
    for (const auto& [known, types] : kTypeNames) {
      if (name.is_string() && name.get_ref<const std::string&>() == known) return types;
    }
    reader_.fail(name, "this must be null, boolean, integer, number, string, array or object");
  }

  void read_types() {
    const Json* type = find("type");
    if (type == nullptr) return;
    shape_.types = type->is_array() ? 0 : type_named(*type);
    if (type->is_array()) {
      for (const Json& name : *type) shape_.types |= type_named(name);
    }
    if (is_true("nullable")) shape_.types |= kNull;  // OpenAPI's spelling
  }

  void read_values() {
    shape_.excluded = schemas_at("not");
    if (const Json* values = find("enum", &Json::is_array, "a list")) {
      shape_.values.emplace();
      for (const Json& value : *values) shape_.values->push_back(&value);
    }
    if (const Json* value = find("const")) shape_ = merge(shape_, {.values = Schemas{value}});
  }

  void read_bound(const char* inclusive, const char* exclusive, bool is_lower) {
    // In draft 4 the exclusive keyword is a flag on the other.
    const bool is_flag = find(exclusive) != nullptr && find(exclusive)->is_boolean();
    if (const Json* number = find(inclusive, &Json::is_number, "a number")) {
      shape_.bounds.push_back({number, is_lower, is_flag && is_true(exclusive)});
    }
    if (const Json* number = is_flag ? nullptr : find(exclusive, &Json::is_number, "a number")) {
      shape_.bounds.push_back({number, is_lower, true});
    }
  }

  void read_numbers() {
    read_bound("minimum", "exclusiveMinimum", true);
    read_bound("maximum", "exclusiveMaximum", false);
    if (const Json* divisor = find("multipleOf", &Json::is_number, "a number")) {
      if (divisor->get<double>() <= 0) reader_.fail(*divisor, "this must be above zero");
      shape_.divisors = {divisor};
    }
  }

  void read_strings() {
    shape_.length = count("minLength", "maxLength");
    if (const Json* text = find("pattern", &Json::is_string, "a string")) shape_.patterns = {text};
    if (const Json* name = find("format", &Json::is_string, "a string")) shape_.formats = {name};
  }

  void read_arrays() {
    // Before 2020-12, a list under `items` was the tuple.
    const bool is_old_tuple = find("items") != nullptr && find("items")->is_array();
    if (is_old_tuple && find("prefixItems") != nullptr) {
      reader_.fail(*find("items"), "beside prefixItems, this must be one schema");
    }
    if (const Json* tuple =
            find(is_old_tuple ? "items" : "prefixItems", &Json::is_array, "a list")) {
      for (const Json& item : *tuple) shape_.first_items.push_back({&item});
    }
    shape_.later_items = schemas_at(is_old_tuple ? "additionalItems" : "items");
    shape_.item_count = count("minItems", "maxItems");
    if (is_true("uniqueItems")) shape_.unique_items = find("uniqueItems");
  }

  void read_objects() {
    shape_.other_properties = schemas_at("additionalProperties");
    shape_.property_names = schemas_at("propertyNames");
    shape_.property_count = count("minProperties", "maxProperties");
    shape_.min_properties = find("minProperties");

    std::map<std::string_view, size_t> index_of_name;
    if (const Json* listed = find("properties", &Json::is_object, "an object")) {
      shape_.lists_properties = true;
      for (const auto& [name, schema] : listed->get_ref<const Json::object_t&>()) {
        index_of_name[name] = shape_.properties.size();
        shape_.properties.push_back({name, {&schema}});
      }
    }
    const Json* required = find("required", &Json::is_array, "a list of names");
    if (required == nullptr) return;
    for (const Json& entry : *required) {
      if (!entry.is_string()) reader_.fail(entry, "this must be a property's name");
      const auto& name = entry.get_ref<const std::string&>();
      const auto [found, is_new] = index_of_name.try_emplace(name, shape_.properties.size());
      if (is_new) shape_.properties.push_back({name, shape_.other_properties});
      shape_.properties[found->second].is_required = true;
    }
  }

  const Json& schema_;
  const Reader& reader_;
  Shape shape_;
};

}  // namespace

Shape read_keywords(const Json& schema, const Reader& reader) {
  return KeywordReader(schema, reader).read();
}

}  // namespace hf2q::schema
