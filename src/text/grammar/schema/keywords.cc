// The keywords that constrain one value. One that is rejected is read as if it were absent.
#include <algorithm>

#include "base/error.h"
#include "text/grammar/schema/evaluated_keys.h"
#include "text/grammar/schema/reader.h"
#include "text/grammar/schema/scalars.h"

namespace hf2q::schema {
namespace {

// Each with the types that it concerns.
constexpr std::pair<const char*, unsigned> kUnsupported[] = {{"$dynamicRef", kAnyType},
                                                             {"$recursiveRef", kAnyType},
                                                             {"unevaluatedItems", kArray},
                                                             {"maxContains", kArray}};

constexpr std::pair<std::string_view, unsigned> kTypeNames[] = {
    {"null", kNull},       {"boolean", kBoolean},
    {"integer", kInteger}, {"number", kInteger | kFraction},
    {"string", kString},   {"array", kArray},
    {"object", kObject},   {"any", kAnyType}};

constexpr std::string_view kUnknownKeys = "it is not known which keys this covers";

bool is_list_of_names(const Json& value) {
  return value.is_array() &&
         std::all_of(value.begin(), value.end(), [](const Json& name) { return name.is_string(); });
}

class KeywordReader {
 public:
  KeywordReader(const Json& schema, Reader& reader) : schema_(schema), reader_(reader) {}

  Shape read() {
    read_types();
    for (const auto& [keyword, types] : kUnsupported) {
      const Json* value = find(keyword);
      if (value == nullptr || *value == true || (shape_.types & types) == 0) continue;
      reject(*value, "this keyword is not supported");
      shape_.is_open |= (types & kObject) != 0 && *value != false;
    }
    if (reader_.document().is_draft3() && find("disallow") != nullptr) {
      reject(*find("disallow"), "this keyword is not supported");
    }
    read_values();
    read_numbers();
    read_strings();
    read_arrays();
    read_properties();
    read_conditionals();
    return std::move(shape_);
  }

 private:
  using Test = bool (Json::*)() const noexcept;

  void reject(const Json& place, std::string_view problem) {
    reader_.document().reject(place, problem);
    shape_.is_relaxed = true;
  }

  const Json* find(const char* keyword) const { return find_keyword(schema_, keyword); }

  const Json* find(const char* keyword, Test is_right, const std::string& expected) {
    const Json* value = find(keyword);
    if (value == nullptr || (value->*is_right)()) return value;
    reject(*value, "this must be " + expected);
    return nullptr;
  }

  bool is_true(const char* keyword) {
    const Json* value = find(keyword, &Json::is_boolean, "true or false");
    return value != nullptr && value->get<bool>();
  }

  Schemas schemas_at(const char* keyword) const {
    const Json* schema = find(keyword);
    return schema != nullptr ? Schemas{{schema}} : Schemas{};
  }

  uint32_t whole_number(const char* keyword, uint32_t fallback) {
    const Json* value = find(keyword);
    if (value == nullptr) return fallback;
    if (type_of(*value) != kInteger || value->get<double>() < 0) {
      reject(*value, "this must be a whole number, and not negative");
      return fallback;
    }
    return static_cast<uint32_t>(std::min<double>(value->get<double>(), kUnbounded));
  }

  Count count(const char* minimum, const char* maximum) {
    return {whole_number(minimum, 0), whole_number(maximum, kUnbounded)};
  }

  bool is_supported_pattern(const std::string& pattern, const Json& place) {
    try {
      regex_rule(reader_.builder(), pattern, RegexMatch::kAnywhere, Encoding::kUtf8);
      return true;
    } catch (const GrammarTooLarge&) {
      throw;
    } catch (const InputError& error) {
      reject(place, error.what());
      return false;
    }
  }

  unsigned type_named(const Json& name) {
    for (const auto& [known, types] : kTypeNames) {
      if (name.is_string() && name.get_ref<const std::string&>() == known) return types;
    }
    reject(name, "this must be null, boolean, integer, number, string, array or object");
    return kAnyType;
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
    if (const Json* excluded = find("not")) shape_.excluded = {{excluded, excluded}};
    if (const Json* values = find("enum", &Json::is_array, "a list")) {
      shape_.values.emplace();
      for (const Json& value : *values) shape_.values->push_back(&value);
    }
    if (const Json* value = find("const")) shape_ = merge(shape_, {.values = Places{value}});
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
    const char* keyword = reader_.document().is_draft3() ? "divisibleBy" : "multipleOf";
    const Json* divisor =
        find(find(keyword) ? keyword : "multipleOf", &Json::is_number, "a number");
    if (divisor == nullptr) return;
    if (divisor->get<double>() <= 0) return reject(*divisor, "this must be above zero");
    if (!is_supported_divisor(*divisor)) {
      return reject(*divisor,
                    "only a whole number or an exact part of 1, such as 0.25, of up to 9 digits is "
                    "supported");
    }
    shape_.divisors = {divisor};
  }

  void read_strings() {
    shape_.length = count("minLength", "maxLength");
    const Json* pattern = find("pattern", &Json::is_string, "a string");
    const Json* format = find("format", &Json::is_string, "a string");
    if ((shape_.types & kString) == 0) return;
    if (pattern && is_supported_pattern(pattern->get_ref<const std::string&>(), *pattern)) {
      shape_.patterns = {pattern};
    }
    if (format && is_known_format(format->get_ref<const std::string&>())) shape_.formats = {format};
  }

  void read_arrays() {
    // Before 2020-12, a list under `items` was the tuple.
    const bool is_old_tuple = find("items") != nullptr && find("items")->is_array();
    if (is_old_tuple && find("prefixItems") != nullptr) {
      reject(*find("prefixItems"), "this cannot stand beside a list under items");
    }
    const char* tuple_keyword = is_old_tuple ? "items" : "prefixItems";
    const Json* tuple = find(tuple_keyword, &Json::is_array, "a list");
    if (tuple != nullptr) {
      for (const Json& item : *tuple) shape_.first_items.push_back({{&item}});
    }
    if (tuple == find(tuple_keyword)) {
      shape_.later_items = schemas_at(is_old_tuple ? "additionalItems" : "items");
    }
    shape_.item_count = count("minItems", "maxItems");
    if (is_true("uniqueItems")) shape_.unique_items = find("uniqueItems");

    const uint32_t minimum = find("contains") != nullptr ? whole_number("minContains", 1) : 0;
    if (minimum > 1) reject(*find("minContains"), "only 0 and 1 are supported");
    if (minimum > 0) shape_.contained = schemas_at("contains");
  }

  void read_properties() {
    shape_.property_names = schemas_at("propertyNames");
    shape_.property_count = count("minProperties", "maxProperties");

    std::map<std::string_view, size_t> index_of_name;
    const Json* listed = find("properties", &Json::is_object, "an object");
    if (listed != nullptr) {
      shape_.listing = listed->empty() ? Listing::kEmpty : Listing::kSome;
      for (const auto& [name, schema] : listed->get_ref<const Json::object_t&>()) {
        index_of_name[name] = shape_.properties.size();
        const Json* flag = find_keyword(schema, "required");  // draft 3's spelling
        shape_.properties.push_back({name, {{&schema}}, flag != nullptr && *flag == true});
      }
    }
    read_key_rules(listed);

    const Json* required = find("required");
    if (required == nullptr || required->is_boolean()) return;
    if (!is_list_of_names(*required)) return reject(*required, "this must be a list of names");
    for (const Json& entry : *required) {
      const auto& name = entry.get_ref<const std::string&>();
      const auto [found, is_new] = index_of_name.try_emplace(name, shape_.properties.size());
      if (is_new) shape_.properties.push_back({name});
      shape_.properties[found->second].is_required = true;
    }
  }

  void read_key_rules(const Json* listed) {
    const Json* patterns = find("patternProperties", &Json::is_object, "an object");
    bool knows_all_keys = listed == find("properties") && patterns == find("patternProperties");
    if (patterns != nullptr) {
      for (const auto& [pattern, schema] : patterns->get_ref<const Json::object_t&>()) {
        if (is_supported_pattern(pattern, schema)) {
          shape_.key_rules.push_back({.value = {&schema}, .pattern = &pattern});
        } else {
          knows_all_keys = false;
        }
      }
    }
    shape_.is_open |= !knows_all_keys;
    const Json* additional = find("additionalProperties");
    if (additional == nullptr) return read_unevaluated(knows_all_keys);
    if (!knows_all_keys) return reject(*additional, kUnknownKeys);
    shape_.key_rules.push_back({.value = {additional}, .listed = listed, .patterns = patterns});
  }

  void read_unevaluated(bool knows_all_keys) {
    const Json* others = find("unevaluatedProperties");
    if (others == nullptr || (shape_.types & kObject) == 0) return;
    const auto [are_all, names, patterns] = evaluated_keys(schema_, reader_);
    if (are_all) return;
    if (patterns != nullptr) {
      for (const auto& [pattern, schema] : patterns->get_ref<const Json::object_t&>()) {
        knows_all_keys &= is_supported_pattern(pattern, schema);
      }
    }
    if (knows_all_keys && names != nullptr) {
      shape_.key_rules.push_back({.value = {others}, .listed = names, .patterns = patterns});
      return;
    }
    shape_.is_open |= *others != false;
    if (*others != true) reject(*others, kUnknownKeys);
  }

  void read_conditionals() {
    const Json* condition = find("if");
    if (condition != nullptr && (find("then") != nullptr || find("else") != nullptr)) {
      shape_.conditionals.push_back({condition, condition, find("then"), find("else")});
    }
    for (const char* keyword : {"dependencies", "dependentRequired", "dependentSchemas"}) {
      const Json* all = find(keyword, &Json::is_object, "an object");
      if (all == nullptr) continue;
      for (const auto& [name, needed] : all->get_ref<const Json::object_t&>()) {
        if (needed.is_array() && !is_list_of_names(needed)) {
          reject(needed, "this must be a list of names");
          continue;
        }
        const Json& has_it = reader_.keep({{"type", "object"}, {"required", Json::array({name})}});
        const Json& then = needed.is_array() ? reader_.keep({{"required", needed}}) : needed;
        shape_.conditionals.push_back({all, &has_it, &then, nullptr});
        reader_.builder().pool().spend(64);
      }
    }
  }

  const Json& schema_;
  Reader& reader_;
  Shape shape_;
};

}  // namespace

Shape read_keywords(const Json& schema, Reader& reader) {
  return KeywordReader(schema, reader).read();
}

}  // namespace hf2q::schema
