#include "text/grammar/schema/evaluated_keys.h"

#include <set>

namespace hf2q::schema {
namespace {

// A subschema that applies to the same object, and whether it always does.
using Part = std::pair<const Json*, bool>;

// The keys of several objects.
struct Keys {
  std::set<std::string_view> all;
  std::set<std::string_view> certain;
  const Json* largest = nullptr;  // of the objects that always apply

  // Returns how many it has.
  size_t add(const Json* object, bool is_certain) {
    if (object == nullptr || !object->is_object()) return 0;
    for (const auto& member : object->get_ref<const Json::object_t&>()) {
      all.insert(member.first);
      if (is_certain) certain.insert(member.first);
    }
    if (is_certain && (largest == nullptr || object->size() > largest->size())) largest = object;
    return object->size();
  }
};

void add_parts(const Json& schema, bool is_certain, Document& document, std::vector<Part>& parts) {
  if (const Json* reference = find_keyword(schema, "$ref")) {
    if (const Json* target = document.resolve(*reference)) parts.emplace_back(target, is_certain);
  }
  for (const char* keyword : {"if", "then", "else"}) {
    if (const Json* part = find_keyword(schema, keyword)) parts.emplace_back(part, false);
  }
  for (const std::string_view keyword :
       {"allOf", "anyOf", "oneOf", "dependentSchemas", "dependencies"}) {
    const Json* list = find_keyword(schema, keyword);
    if (list == nullptr) continue;
    for (const Json& part : *list) parts.emplace_back(&part, is_certain && keyword == "allOf");
  }
}

}  // namespace

EvaluatedKeys evaluated_keys(const Json& schema, Reader& reader) {
  Keys names;
  Keys patterns;
  bool is_known = true;
  std::set<Part> reached;
  for (std::vector<Part> open = {{&schema, true}}; !open.empty();) {
    const auto [part, is_certain] = open.back();
    open.pop_back();
    if (!reached.emplace(part, is_certain).second) continue;
    if (part != &schema && (find_keyword(*part, "additionalProperties") != nullptr ||
                            find_keyword(*part, "unevaluatedProperties") != nullptr)) {
      if (is_certain) return {.are_all = true};
      is_known = false;
    }
    const size_t added = names.add(find_keyword(*part, "properties"), is_certain) +
                         patterns.add(find_keyword(*part, "patternProperties"), is_certain);
    add_parts(*part, is_certain, reader.document(), open);
    reader.builder().pool().spend(1 + part->size() + 16 * added);
  }
  const size_t certain_patterns = patterns.largest != nullptr ? patterns.largest->size() : 0;
  if (!is_known || names.certain.size() < names.all.size() ||
      certain_patterns < patterns.all.size()) {
    return {};
  }
  Json::object_t listed;
  for (const std::string_view name : names.all) listed.emplace_back(name, true);
  return {.names = &reader.keep(std::move(listed)), .patterns = patterns.largest};
}

}  // namespace hf2q::schema
