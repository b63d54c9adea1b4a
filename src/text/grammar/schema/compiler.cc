// From shapes to rules.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "text/grammar/schema/logic.h"
#include "text/grammar/schema/notation.h"
#include "text/grammar/schema/scalars.h"

namespace hf2q {
namespace schema {
namespace {

constexpr int kMostDepth = 200;

class Compiler {
 public:
  // Writes one member from its name and the schemas of its value.
  using MemberWriter = std::function<Rule(Rule name, const Schemas& value)>;

  Compiler(GrammarBuilder& builder, const Json& document, const ValueSyntax& syntax)
      : b_(builder),
        document_(document),
        reader_(document, builder.pool()),
        logic_(builder, reader_),
        notation_(builder, syntax) {}

  Rule whole(unsigned types) { return require(values({&document_}, types)); }

  Rule parameters(const std::function<Rule(const Parameter&)>& write) {
    const MemberWriter write_member = [&](Rule name, const Schemas& value) {
      const Parameter parameter = {name, texts(value, false), values(value, kAnyType & ~kString)};
      const bool has_value = parameter.text != Rule::kNothing || parameter.json != Rule::kNothing;
      return has_value && name != Rule::kNothing ? write(parameter) : Rule::kNothing;
    };
    std::vector<Rule> options;
    for (const Shape& shape : logic_.settled_shapes({&document_})) {
      if (shape.values) reader_.fail(document_, "enum and const cannot apply to all the arguments");
      if (shape.types & kObject)
        options.push_back(members(shape, true, write_member, Rule::kEmpty));
    }
    return require(b_.choice(options));
  }

 private:
  struct Compiled {
    std::optional<Rule> rule;
    std::optional<Rule> forward;  // for uses inside itself
  };

  Rule require(Rule rule) const {
    if (rule != Rule::kNothing) return rule;
    reader_.fail(impossible_ != nullptr ? *impossible_ : document_, "no value can satisfy this");
  }

  Rule values(const Schemas& schemas, unsigned types = kAnyType) {
    const auto [entry, is_new] = compiled_.try_emplace({schemas, types});
    Compiled& compiled = entry->second;
    if (compiled.rule) return *compiled.rule;
    if (!is_new) {
      if (!compiled.forward) compiled.forward = b_.declare("for a recursive schema");
      return *compiled.forward;
    }
    if (++depth_ > kMostDepth && !schemas.empty()) {
      reader_.fail(*schemas.front(), fmt::format("this is nested more than {} deep", kMostDepth));
    }
    const Json* impossible_before = std::exchange(impossible_, nullptr);
    std::vector<Rule> options;
    for (const Shape& shape : logic_.settled_shapes(schemas)) add_values(shape, types, options);
    compiled.rule = b_.choice(options);
    --depth_;

    if (compiled.forward) b_.define(*compiled.forward, *compiled.rule);
    if (compiled.rule != Rule::kNothing || types != kAnyType || *schemas.front() == false) {
      if (depth_ > 0) impossible_ = impossible_before;
    } else if (impossible_ == nullptr) {
      impossible_ = schemas.front();
    }
    return *compiled.rule;
  }

  void add_values(const Shape& shape, unsigned wanted, std::vector<Rule>& options) {
    const unsigned types = shape.types & wanted;
    if (shape.values) {
      for (const Json* value : *shape.values) {
        if (type_of(*value) & types) options.push_back(notation_.constant(*value));
      }
      return;
    }
    if (types & kNull) options.push_back(b_.literal("null"));
    if (types & kBoolean) options.push_back(b_.choice({b_.literal("true"), b_.literal("false")}));
    if (types & kInteger) options.push_back(number_rule(b_, reader_, shape));
    if (types & kString) options.push_back(string(shape));
    if (types & kArray) options.push_back(notation_.array(items(shape)));
    if (types & kObject) {
      const MemberWriter write_member = [&](Rule name, const Schemas& value) {
        return notation_.member(name, values(value));
      };
      const bool is_bare = notation_.syntax().bare_keys;
      options.push_back(notation_.object(members(shape, is_bare, write_member, notation_.comma())));
    }
  }

  Rule string(const Shape& shape) {
    if (!shape.patterns.empty() || !shape.formats.empty()) {
      const Spelling spell = notation_.spelling(!notation_.syntax().raw_quote);
      return notation_.string(characters_rule(b_, reader_, shape, spell));
    }
    if (!any_character_) any_character_ = notation_.any_character();
    return notation_.string(b_.repeat(*any_character_, shape.length.least, shape.length.most));
  }

  // The characters of the strings that fit, each in its one spelling.
  Rule texts(const Schemas& schemas, bool is_escaped) {
    std::vector<Rule> options;
    for (const Shape& shape : logic_.settled_shapes(schemas)) {
      if (shape.values) {
        for (const Json* value : *shape.values) {
          if (!value->is_string()) continue;
          options.push_back(notation_.text(value->get_ref<const std::string&>(), is_escaped));
        }
      } else if (shape.types & kString) {
        options.push_back(characters_rule(b_, reader_, shape, notation_.spelling(is_escaped)));
      }
    }
    return b_.choice(options);
  }

  Rule items(const Shape& shape) {
    const Count count = shape.item_count;
    const Rule comma = notation_.comma();
    if (shape.unique_items != nullptr && count.most > 1) {
      return notation_.list(distinct_items(shape), Rule::kNothing, count, comma);
    }
    if (shape.first_items.empty())
      return notation_.list({}, values(shape.later_items), count, comma);
    if (count.least > count.most) return Rule::kNothing;

    const auto tuple =
        static_cast<uint32_t>(std::min<size_t>(shape.first_items.size(), count.most));
    Rule rest = b_.repeat(b_.sequence({comma, values(shape.later_items)}),
                          count.least - std::min(count.least, tuple),
                          count.most == kUnbounded ? kUnbounded : count.most - tuple);
    for (size_t i = tuple; i-- > 0;) {
      rest = b_.sequence({i > 0 ? comma : Rule::kEmpty, values(shape.first_items[i]), rest});
      if (i >= count.least) rest = b_.optional(rest);
    }
    return rest;
  }

  // Items cannot repeat if they come from a list of constants, in its order.
  std::vector<Notation::Entry> distinct_items(const Shape& shape) {
    std::vector<const Json*> seen;
    std::vector<Notation::Entry> entries;
    for (const Shape& item : logic_.settled_shapes(shape.later_items)) {
      if (!item.values || !shape.first_items.empty()) {
        reader_.fail(*shape.unique_items, "this is supported only for items from an enum");
      }
      for (const Json* value : *item.values) {
        b_.pool().spend(seen.size() / 8);
        const auto is_it = [&](const Json* other) { return is_same_value(*value, *other); };
        if (std::any_of(seen.begin(), seen.end(), is_it)) continue;
        seen.push_back(value);
        entries.push_back({notation_.constant(*value), false});
      }
    }
    return entries;
  }

  Rule members(Shape shape, bool is_bare, const MemberWriter& write, Rule separator) {
    if (notation_.syntax().sorted_keys) {
      std::stable_sort(shape.properties.begin(), shape.properties.end(),
                       [](const Property& a, const Property& b) {
                         return ascii_lower(a.name) < ascii_lower(b.name);
                       });
    }
    const bool is_escaped = !is_bare && !notation_.syntax().raw_quote;
    std::vector<Rule> names;
    std::vector<Notation::Entry> entries;
    for (const Property& property : shape.properties) {
      names.push_back(notation_.text(property.name, is_escaped));
      const bool is_allowed = logic_.accepts(shape.property_names, property.name);
      const Rule member = is_allowed ? write(names.back(), property.schemas) : Rule::kNothing;
      if (property.is_required && member == Rule::kNothing) return member;
      entries.push_back({member, property.is_required});
    }

    Rule other = Rule::kNothing;
    if (shape.writes_other_properties() && !reader_.shapes(shape.other_properties).empty()) {
      Rule name = texts(shape.property_names, is_escaped);
      if (is_bare) name = b_.intersect(name, b_.regex(R"([^\0-\x20"'\\:,=<>{}\[\]]{1,64})"));
      other = write(b_.subtract(name, b_.choice(names)), shape.other_properties);
    }
    return member_list(shape, std::move(entries), other, separator);
  }

  Rule member_list(const Shape& shape, std::vector<Notation::Entry> entries, Rule other,
                   Rule separator) {
    const Count count = shape.property_count;
    if (other == Rule::kNothing || count.least <= 1) {
      return notation_.list(entries, other, count, separator);
    }
    // Names that the model makes up may repeat, so only the first counts towards a minimum.
    entries.push_back({other, false});
    if (count.least > entries.size()) {
      reader_.fail(*shape.min_properties,
                   "this may be at most one more than the number of listed properties");
    }
    const uint32_t spare = count.most - std::min<size_t>(count.most, entries.size());
    const Rule more = b_.repeat(b_.sequence({separator, other}), 0,
                                count.most == kUnbounded ? kUnbounded : spare);
    return b_.sequence({notation_.list(entries, Rule::kNothing, count, separator), more});
  }

  GrammarBuilder& b_;
  const Json& document_;
  Reader reader_;
  Logic logic_;
  Notation notation_;
  std::map<std::pair<Schemas, unsigned>, Compiled> compiled_;
  std::optional<Rule> any_character_;
  const Json* impossible_ = nullptr;  // the innermost schema to blame if nothing fits
  int depth_ = 0;
};

}  // namespace
}  // namespace schema

Rule schema_rule(GrammarBuilder& builder, const Json& schema, const ValueSyntax& syntax) {
  return schema::Compiler(builder, schema, syntax).whole(schema::kAnyType);
}

Rule arguments_rule(GrammarBuilder& builder, const Json& schema, const ValueSyntax& syntax) {
  return schema::Compiler(builder, schema, syntax).whole(schema::kObject);
}

Rule parameters_rule(GrammarBuilder& builder, const Json& schema,
                     const std::function<Rule(const Parameter&)>& write) {
  return schema::Compiler(builder, schema, {}).parameters(write);
}

}  // namespace hf2q
