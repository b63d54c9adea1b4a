#include "text/grammar/schema/notation.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace hf2q::schema {
namespace {

constexpr uint32_t kMostIndent = 40;

const CharSet& escaped_characters() {
  static const CharSet set = CharSet::between(0, 0x1F) | CharSet::of(U"\"\\");
  return set;
}

}  // namespace

Notation::Notation(GrammarBuilder& builder, ValueSyntax syntax)
    : builder_(builder), syntax_(std::move(syntax)) {
  if (!syntax_.whitespace) return;
  const Rule indent = builder.repeat(builder.character(CharSet::of(U" \t")), 0, kMostIndent);
  blank_ = builder.choice(
      {Rule::kEmpty, builder.literal(" "), builder.sequence({builder.literal("\n"), indent})});
}

Rule Notation::text(std::string_view text, bool is_escaped) const {
  if (!is_escaped) return builder_.literal(text);
  const std::string quoted = json_quote(text);
  return builder_.literal(std::string_view(quoted).substr(1, quoted.size() - 2));
}

Spelling Notation::spelling(bool is_escaped) const {
  if (!is_escaped) return [this](const CharSet& set) { return builder_.character(set); };
  return [this](const CharSet& set) {
    static const CharSet unescaped = ~escaped_characters();
    std::vector<Rule> options = {builder_.character(set & unescaped)};
    const CharSet escaped = set & escaped_characters();
    for (const CharSet::Range& range : escaped.ranges()) {
      for (char32_t code = range.first; code <= range.last; ++code) {
        options.push_back(text(std::string(1, static_cast<char>(code)), true));
      }
    }
    return builder_.choice(options);
  };
}

Rule Notation::any_character() const {
  if (syntax_.raw_quote) return builder_.character(CharSet::all());
  // Surrogates come only in pairs.
  return builder_.regex(R"([^\0-\x1F"\\]|\\(["\\/bfnrt]|u()"
                        R"([0-9a-cA-CefEF][0-9a-fA-F]{3}|[dD][0-7][0-9a-fA-F]{2}|)"
                        R"([dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})))");
}

Rule Notation::string(Rule characters) const {
  if (const auto& quote = syntax_.raw_quote) {
    return builder_.sequence({quote->rule, builder_.without(characters, quote->text), quote->rule});
  }
  return builder_.sequence({builder_.literal("\""), characters, builder_.literal("\"")});
}

Rule Notation::member(Rule key_characters, Rule value) const {
  const Rule space = syntax_.whitespace ? builder_.optional(builder_.literal(" ")) : Rule::kEmpty;
  return builder_.sequence({key(key_characters), builder_.literal(":"), space, value});
}

Rule Notation::key(Rule characters) const {
  if (!syntax_.bare_keys) return string(characters);
  // A key that could be misread without its quotes keeps them.
  const Rule plain = builder_.regex(R"([^:<"}][^:<]*)");
  return builder_.choice(
      {builder_.intersect(characters, plain), string(builder_.subtract(characters, plain))});
}

Rule Notation::bracketed(std::string_view open, Rule inside, std::string_view close) const {
  return builder_.sequence(
      {builder_.literal(open), blank_, inside, blank_, builder_.literal(close)});
}

Rule Notation::constant(const Json& value) const {
  const bool is_escaped = !syntax_.raw_quote;
  if (value.is_string()) return string(text(value.get_ref<const std::string&>(), is_escaped));
  if (!value.is_structured()) return builder_.literal(dump_json(value));
  std::vector<Entry> entries;
  for (const auto& item : value.items()) {
    Rule rule = constant(item.value());
    if (value.is_object()) rule = member(text(item.key(), is_escaped && !syntax_.bare_keys), rule);
    entries.push_back({rule, true});
  }
  const Rule inside = list(entries, Rule::kNothing, {}, comma());
  return value.is_object() ? object(inside) : array(inside);
}

Rule Notation::list(const std::vector<Entry>& entries, Rule other, Count count,
                    Rule separator) const {
  GrammarBuilder& b = builder_;
  if (other == Rule::kNothing && count.most >= entries.size()) count.most = kUnbounded;
  // rest[n] is what may follow once n entries are written. Counts past the last are all alike.
  const size_t telling =
      count.most == kUnbounded ? std::max<size_t>(count.least, 1) : entries.size();
  const size_t last = std::min(telling, entries.size());
  std::vector<Rule> rest(last + 1, Rule::kNothing);
  for (uint32_t written = 0; written <= last && written <= count.most; ++written) {
    const uint32_t least = count.least - std::min(count.least, written);
    const uint32_t most = count.most == kUnbounded ? kUnbounded : count.most - written;
    const Rule next = b.sequence({separator, other});
    if (written > 0 || most == 0) {
      rest[written] = b.repeat(next, least, most);
      continue;
    }
    const Rule more = b.repeat(next, least - (least > 0), most - (most != kUnbounded));
    rest[0] = b.choice({b.sequence({other, more}), least == 0 ? Rule::kEmpty : Rule::kNothing});
  }

  for (size_t i = entries.size(); i-- > 0;) {
    for (size_t written = 0; written <= std::min(last, i); ++written) {
      const Rule entry = b.sequence({written > 0 ? separator : Rule::kEmpty, entries[i].rule});
      const Rule after = rest[std::min(written + 1, last)];
      if (entries[i].is_required) {
        rest[written] = b.sequence({entry, after});
      } else if (after == rest[written]) {
        rest[written] = b.sequence({b.optional(entry), after});
      } else {
        rest[written] = b.choice({b.sequence({entry, after}), rest[written]});
      }
    }
  }
  return rest[0];
}

}  // namespace hf2q::schema
