#include "text/grammar/schema/notation.h"

#include <nlohmann/json.hpp>

#include "text/grammar/schema/scalars.h"

namespace hf2q::schema {
namespace {

constexpr uint32_t kMaxIndent = 40;

}  // namespace

Notation::Notation(GrammarBuilder& builder, const ArgumentSyntax& syntax)
    : builder_(builder),
      raw_quote_(syntax.raw_quote),
      has_python_literals_(syntax.has_python_literals),
      encodings_{raw_quote_ ? Encoding::kUtf8 : Encoding::kJson},
      null_(builder.literal("null")) {
  if (has_python_literals_) encodings_.push_back(Encoding::kPython);
  if (raw_quote_) builder.pool().set_raw_quote(raw_quote_->rule);
  if (syntax.has_python_null || has_python_literals_) {
    null_ = builder.choice({null_, builder.literal("None")});
  }
  const Rule indent = builder.repeat(builder.character(CharSet::of(U" \t")), 0, kMaxIndent);
  blank_ = builder.choice(
      {Rule::kEmpty, builder.literal(" "), builder.sequence({builder.literal("\n"), indent})});
}

Equality Notation::value_equality() const {
  if (has_python_literals_) return Equality::kNever;
  return raw_quote_ ? Equality::kRawValue : Equality::kJsonValue;
}

Rule Notation::string(Rule characters, Encoding encoding) const {
  if (const auto& quote = raw_quote_) {
    return builder_.sequence({quote->rule, builder_.without(characters, quote->text), quote->rule});
  }
  const Rule quote = builder_.literal(encoding == Encoding::kPython ? "'" : "\"");
  return builder_.sequence({quote, characters, quote});
}

Rule Notation::comparable_string(Rule characters, Encoding encoding) const {
  if (encoding == Encoding::kPython) {
    characters = builder_.without(builder_.without(characters, "\n"), "\t");
  }
  return string(characters, encoding);
}

ListEntry Notation::member(Rule key_characters, Encoding encoding, Rule value) const {
  const Rule colon = builder_.literal(":");
  const Rule rest = builder_.sequence({builder_.optional(builder_.literal(" ")), value});
  if (!raw_quote_) {
    return {comparable_string(key_characters, encoding), builder_.sequence({colon, rest})};
  }

  // A key that could be misread without its quotes keeps them.
  const Rule plain = builder_.regex(R"([^:<"} \t\r\n][^:<]*)");
  const Rule key = builder_.choice({builder_.intersect(key_characters, plain),
                                    string(builder_.subtract(key_characters, plain), encoding)});
  return {builder_.sequence({key, colon}), rest};
}

Rule Notation::bracketed(std::string_view open, Rule inside, std::string_view close) const {
  return builder_.sequence(
      {builder_.literal(open), blank_, inside, blank_, builder_.literal(close)});
}

Rule Notation::constant(const Json& value) const {
  std::vector<Rule> options;
  for (const Encoding encoding : encodings_) options.push_back(constant(value, encoding));
  return builder_.choice(options);
}

Rule Notation::constant(const Json& value, Encoding encoding) const {
  if (value.is_string()) {
    return string(builder_.any_of({value.get_ref<const std::string&>()}, encoding), encoding);
  }
  if (value.is_null()) return null_;
  if (value.is_boolean() && has_python_literals_) {
    return builder_.any_of({value == true ? "true" : "false", value == true ? "True" : "False"});
  }
  if (value.is_number()) return listed_numbers_rule(builder_, {&value});
  if (value.is_array()) {
    std::vector<Rule> parts;
    for (const Json& item : value) {
      if (!parts.empty()) parts.push_back(comma());
      parts.push_back(constant(item, encoding));
    }
    return array(builder_.sequence(parts));
  }
  if (!value.is_object()) return builder_.literal(dump_json(value));
  std::vector<ListEntry> members;
  for (const auto& [name, inner] : value.get_ref<const Json::object_t&>()) {
    members.push_back(
        member(builder_.any_of({name}, encoding), encoding, constant(inner, encoding)));
    members.back().is_required = true;
  }
  return object(builder_.pool().list(members, comma(), 0, kUnbounded));
}

}  // namespace hf2q::schema
