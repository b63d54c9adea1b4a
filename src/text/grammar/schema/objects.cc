// The members of an object, or the arguments of a call.
#include <algorithm>

#include "base/error.h"
#include "text/grammar/schema/compiler.h"

namespace hf2q::schema {
namespace {

constexpr size_t kMaxKeyClasses = 64;

}  // namespace

Compiler::MemberSyntax Compiler::in_braces(Encoding encoding) {
  return {encoding, Notation::string_equality(encoding), notation_.comma(),
          [this, encoding](Rule name, const Schemas& value) {
            return notation_.member(name, encoding, values(value));
          }};
}

Compiler::MemberSyntax Compiler::in_tags() {
  return {Encoding::kUtf8, Equality::kBytes, syntax_.tag_separator,
          [this](Rule name, const Schemas& value) {
            const Parameter parameter = syntax_.quotes_tagged_strings
                                            ? Parameter{name, Rule::kNothing, values(value)}
                                            : Parameter{name, texts(value, Encoding::kUtf8),
                                                        values(value, kAnyType & ~kString)};
            if (parameter.text == Rule::kNothing && parameter.json == Rule::kNothing) {
              values(value);  // finds the schema to blame
              return ListEntry{Rule::kNothing};
            }
            parameters_.insert(parameter);
            return syntax_.write_tag(parameter);
          }};
}

Shape Compiler::shape_of_object(const Json& object) {
  Shape shape = {.listing = Listing::kSome};
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    Json schema;
    schema["const"] = value;
    shape.properties.push_back({name, {{&reader_.keep(std::move(schema))}}, true});
  }
  return shape;
}

ListEntry Compiler::listed_member(const Shape& shape, const Property& property,
                                  const MemberSyntax& syntax) {
  ListEntry entry = {Rule::kNothing};
  if (validator_.accepts(shape.property_names, property.name)) {
    Schemas value = validator_.property(shape, property.name);
    append(value, property.schemas);
    entry = syntax.write(b_.any_of({property.name}, syntax.encoding), value);
  }
  entry.is_required = property.is_required;
  return entry;
}

Rule Compiler::members(const Shape& shape, const MemberSyntax& syntax) {
  std::vector<ListEntry> entries;
  for (const Property& property : shape.properties) {
    const Json* impossible_before = impossible_;
    entries.push_back(listed_member(shape, property, syntax));
    if (!property.is_required) impossible_ = impossible_before;
  }
  const std::vector<KeyClass> classes = key_classes(shape, syntax.encoding);
  const auto free_entry = [&](Rule names, const Schemas& value) {
    ListEntry entry = syntax.write(names, value);
    entry.equality = syntax.equality;
    return entry;
  };
  for (const KeyClass& keys : classes) {
    entries.push_back(free_entry(keys.names, keys.value));
    entries.back().repeats = true;
  }
  const Count count = shape.property_count;
  if (shape.witnesses.empty()) {
    return b_.pool().list(entries, syntax.separator, count.minimum, count.maximum);
  }

  // One list for each property and each class that can be the witness.
  const KeyRule& witness = shape.witnesses.front();
  Rule names = validator_.keys_of(witness, syntax.encoding, Reading::kNarrow);
  if (witness.listed != nullptr) {
    std::vector<std::string_view> listed;
    for (const auto& member : witness.listed->get_ref<const Json::object_t&>()) {
      listed.emplace_back(member.first);
    }
    names = b_.subtract(names, b_.any_of(std::move(listed), syntax.encoding));
  }
  std::vector<Rule> options;
  for (size_t i = 0; i < shape.properties.size(); ++i) {
    const std::string& name = shape.properties[i].name;
    if (!validator_.covers(witness, name, Reading::kNarrow)) continue;
    std::vector<ListEntry> changed = entries;
    changed[i] = listed_member(shape, {name, {witness.value}, true}, syntax);
    options.push_back(b_.pool().list(changed, syntax.separator, count.minimum, count.maximum));
  }
  for (KeyClass keys : classes) {
    append(keys.value, {witness.value});
    entries.push_back(free_entry(b_.intersect(keys.names, names), keys.value));
    entries.back().is_required = true;
    options.push_back(b_.pool().list(entries, syntax.separator, count.minimum, count.maximum));
    entries.pop_back();
  }
  return b_.choice(options);
}

// A key that validators would sort differently is in no class.
std::vector<Compiler::KeyClass> Compiler::key_classes(const Shape& shape, Encoding encoding) {
  if (!shape.writes_other_properties() && !shape.has_key_patterns()) return {};
  for (const KeyRule& rule : shape.key_rules) {
    if (!rule.pattern && !rule.patterns && *rule.value.schema == false) return {};
  }
  std::vector<std::string_view> listed;
  for (const Property& property : shape.properties) listed.emplace_back(property.name);
  const Rule unlisted =
      b_.subtract(texts(shape.property_names, encoding), b_.any_of(std::move(listed), encoding));

  std::vector<KeyClass> classes = {{unlisted}};
  for (const KeyRule& rule : shape.key_rules) {
    if (rule.pattern == nullptr) continue;
    const Rule inside = validator_.keys_of(rule, encoding, Reading::kNarrow);
    const Rule near = validator_.keys_of(rule, encoding, Reading::kWide);
    std::vector<KeyClass> split;
    for (KeyClass keys : classes) {
      split.push_back({b_.subtract(keys.names, near), keys.value, keys.matched});
      keys.names = b_.intersect(keys.names, inside);
      append(keys.value, {rule.value});
      keys.matched.insert(rule.pattern);
      split.push_back(std::move(keys));
    }
    std::erase_if(split, [](const KeyClass& keys) { return keys.names == Rule::kNothing; });
    if (split.size() > kMaxKeyClasses) {
      document_.reject(*rule.value.schema,
                       fmt::format("the patterns make more than {} kinds of key", kMaxKeyClasses));
      return {{unlisted}};
    }
    classes = std::move(split);
  }

  for (KeyClass& keys : classes) {
    const auto is_matched = [&](const auto& member) {
      return keys.matched.contains(&member.first);
    };
    for (const KeyRule& rule : shape.key_rules) {
      if (rule.pattern != nullptr) continue;
      const auto* patterns =
          rule.patterns ? rule.patterns->get_ptr<const Json::object_t*>() : nullptr;
      if (patterns == nullptr || std::none_of(patterns->begin(), patterns->end(), is_matched)) {
        append(keys.value, {rule.value});
      }
    }
  }
  if (!shape.writes_other_properties()) {
    std::erase_if(classes, [](const KeyClass& keys) { return keys.matched.empty(); });
  }
  return classes;
}

}  // namespace hf2q::schema
