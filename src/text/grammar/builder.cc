#include "text/grammar/builder.h"

#include "base/error.h"
#include "base/utf8.h"
#include "text/grammar/regex.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q {
namespace {

Rule byte_string(RulePool& pool, std::string_view bytes) {
  Rule rule = Rule::kEmpty;
  for (size_t i = bytes.size(); i-- > 0;) rule = pool.sequence(pool.byte(bytes[i]), rule);
  return rule;
}

// The UTF-8 of the members of `set` from code `base` on: a byte that counts up from `first_byte`
// through `values` values, then `trailing` bytes of six bits each.
Rule encode_block(RulePool& pool, const CharSet& set, char32_t base, int first_byte, int values,
                  int trailing) {
  const Rule any_trailing = pool.bytes(ByteSet(~0ULL) << 0x80);
  const char32_t span = char32_t{1} << (6 * trailing);
  std::map<Rule, ByteSet> bytes_before;
  Rule any_rest = Rule::kEmpty;
  for (int i = 0; i < trailing; ++i) any_rest = pool.sequence(any_trailing, any_rest);

  for (int value = 0; value < values; ++value, base += span) {
    const CharSet::Overlap overlap = set.overlap({base, base + span - 1});
    if (overlap == CharSet::Overlap::kNone) continue;
    const Rule rest = overlap == CharSet::Overlap::kAll
                          ? any_rest
                          : encode_block(pool, set, base, 0x80, 64, trailing - 1);
    bytes_before[rest].set(first_byte + value);
  }
  std::vector<Rule> options;
  for (const auto& [rest, bytes] : bytes_before) {
    options.push_back(pool.sequence(pool.bytes(bytes), rest));
  }
  return pool.choice(options);
}

}  // namespace

std::string marker_bytes(Token token) {
  std::string bytes = "\xFF";
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(token >> shift);
  return bytes;
}

Rule GrammarBuilder::literal(std::string_view text) {
  if (valid_utf8_prefix(text) < text.size()) {
    throw InputError("the grammar has a literal that is not valid UTF-8");
  }
  return byte_string(pool_, text);
}

Rule GrammarBuilder::character(const CharSet& set) {
  struct Form {
    CharSet::Range codes;
    int first_byte;
    int values;
  };
  constexpr Form kForms[] = {{{0, 0x7F}, 0, 128},
                             {{0x80, 0x7FF}, 0xC0, 32},
                             {{0x800, 0xFFFF}, 0xE0, 16},
                             {{0x10000, 0x10FFFF}, 0xF0, 5}};
  pool_.spend(set.ranges().size());
  const auto [entry, is_new] = rule_of_characters_.try_emplace(set.ranges());
  if (!is_new) return entry->second;

  std::vector<Rule> options;
  for (int trailing = 0; trailing < 4; ++trailing) {
    const Form& form = kForms[trailing];
    if (set.overlap(form.codes) == CharSet::Overlap::kNone) continue;
    options.push_back(encode_block(pool_, set & CharSet({form.codes}), 0, form.first_byte,
                                   form.values, trailing));
  }
  return entry->second = choice(options);
}

Rule GrammarBuilder::regex(std::string_view pattern) {
  const Spelling plain = [this](const CharSet& set) { return character(set); };
  return regex_rule(*this, pattern, RegexMatch::kWhole, plain);
}

Rule GrammarBuilder::marker(Token token) { return byte_string(pool_, marker_bytes(token)); }

Rule GrammarBuilder::markup(const Tokenizer& tokenizer, std::string_view text) {
  // The tokens say which markers there are. The text between is taken as it is written, since
  // encoding may have changed its spaces.
  std::vector<Rule> parts;
  for (const Token token : tokenizer.encode(text)) {
    if (!tokenizer.is_marker(token)) continue;
    const size_t at = text.find(tokenizer.piece(token));
    if (at == std::string_view::npos) continue;
    parts.push_back(literal(text.substr(0, at)));
    parts.push_back(marker(token));
    text.remove_prefix(at + tokenizer.piece(token).size());
  }
  parts.push_back(literal(text));
  return sequence(parts);
}

Rule GrammarBuilder::sequence(const std::vector<Rule>& parts) {
  Rule rule = Rule::kEmpty;
  for (size_t i = parts.size(); i-- > 0;) rule = pool_.sequence(parts[i], rule);
  return rule;
}

Rule GrammarBuilder::choice(const std::vector<Rule>& options) { return pool_.choice(options); }

Rule GrammarBuilder::repeat(Rule rule, uint32_t least, uint32_t most) {
  return pool_.repeat(rule, least, most);
}

Rule GrammarBuilder::declare(std::string name) { return pool_.declare(std::move(name)); }

void GrammarBuilder::define(Rule declared, Rule body) { pool_.define(declared, body); }

Rule GrammarBuilder::intersect(Rule first, Rule second) { return pool_.intersect(first, second); }

Rule GrammarBuilder::subtract(Rule rule, Rule unwanted) { return pool_.subtract(rule, unwanted); }

Rule GrammarBuilder::without(Rule content, std::string_view text) {
  return subtract(content, sequence({Rule::kEverything, literal(text), Rule::kEverything}));
}

bool GrammarBuilder::matches(Rule rule, std::string_view text) {
  return pool_.matches_empty(pool_.after(rule, text));
}

Grammar GrammarBuilder::finish(Rule root) {
  Grammar grammar;
  grammar.root = pool_.extract(root, grammar.pool);
  if (grammar.root == Rule::kNothing) throw InputError("no text can match the grammar");
  return grammar;
}

}  // namespace hf2q
