#include "text/grammar/encodings.h"

#include <fmt/format.h>

#include <map>

namespace hf2q {
namespace {

Rule any_branch(RulePool& pool, const std::map<Rule, ByteSet>& bytes_before) {
  std::vector<Rule> options;
  for (const auto& [rest, bytes] : bytes_before) {
    options.push_back(pool.sequence(pool.bytes(bytes), rest));
  }
  return pool.choice(options);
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
  return any_branch(pool, bytes_before);
}

// The last `digits` hexadecimal digits of numbers that begin with `number`, each followed by what
// `then` gives for it. `overlap` says whether a range of them is wanted; all in a
// range that is wholly wanted must be followed by the same.
Rule hex_rule(RulePool& pool, char32_t number, int digits,
              const std::function<CharSet::Overlap(CharSet::Range)>& overlap,
              const std::function<Rule(char32_t)>& then) {
  if (digits == 0) return then(number);
  const int shift = 4 * (digits - 1);
  std::map<Rule, ByteSet> bytes_before;
  Rule after_whole = Rule::kNothing;
  for (char32_t digit = 0; digit < 16; ++digit) {
    const char32_t longer = number << 4 | digit;
    const CharSet::Overlap wanted = overlap({longer << shift, ((longer + 1) << shift) - 1});
    if (wanted == CharSet::Overlap::kNone) continue;
    const bool is_whole = wanted == CharSet::Overlap::kAll;
    Rule rest = is_whole ? after_whole : Rule::kNothing;
    if (rest == Rule::kNothing) rest = hex_rule(pool, longer, digits - 1, overlap, then);
    if (is_whole) after_whole = rest;
    bytes_before[rest].set("0123456789abcdef"[digit]).set("0123456789ABCDEF"[digit]);
  }
  return any_branch(pool, bytes_before);
}

// What follows `\u`: a code, or a pair of surrogates.
Rule unicode_escapes(RulePool& pool, const CharSet& set) {
  constexpr char32_t kHigh = 0xD800, kLow = 0xDC00, kEnd = 0xE000;
  const Rule d = pool.bytes(ByteSet().set('d').set('D'));
  const auto nothing_more = [](char32_t) { return Rule::kEmpty; };
  const auto code_of = [](char32_t high, char32_t low) -> char32_t {
    return 0x10000 + ((high - kHigh) << 10) + (low - kLow);
  };
  const auto lows = [&](char32_t high) {
    const auto overlap = [&](CharSet::Range low) {
      if (low.first < kLow || low.last >= kEnd) return CharSet::Overlap::kNone;
      return set.overlap({code_of(high, low.first), code_of(high, low.last)});
    };
    const Rule low = pool.sequence(d, hex_rule(pool, 0xD, 3, overlap, nothing_more));
    return pool.sequence(byte_string(pool, "\\u"), low);
  };
  const auto high_overlap = [&](CharSet::Range high) {
    if (high.first < kHigh || high.last >= kLow) return CharSet::Overlap::kNone;
    return set.overlap({code_of(high.first, kLow), code_of(high.last, kEnd - 1)});
  };
  const auto code_overlap = [&](CharSet::Range codes) { return set.overlap(codes); };
  return pool.choice({hex_rule(pool, 0, 4, code_overlap, nothing_more),
                      pool.sequence(d, hex_rule(pool, 0xD, 3, high_overlap, lows))});
}

}  // namespace

Rule byte_string(RulePool& pool, std::string_view bytes) {
  Rule rule = Rule::kEmpty;
  for (size_t i = bytes.size(); i-- > 0;) rule = pool.sequence(pool.byte(bytes[i]), rule);
  return rule;
}

Rule utf8_character_rule(RulePool& pool, const CharSet& set) {
  struct Form {
    CharSet::Range codes;
    int first_byte;
    int values;
  };
  constexpr Form kForms[] = {{{0, 0x7F}, 0, 128},
                             {{0x80, 0x7FF}, 0xC0, 32},
                             {{0x800, 0xFFFF}, 0xE0, 16},
                             {{0x10000, 0x10FFFF}, 0xF0, 5}};
  std::vector<Rule> options;
  for (int trailing = 0; trailing < 4; ++trailing) {
    const Form& form = kForms[trailing];
    if (set.overlap(form.codes) == CharSet::Overlap::kNone) continue;
    options.push_back(
        encode_block(pool, set & CharSet({form.codes}), 0, form.first_byte, form.values, trailing));
  }
  return pool.choice(options);
}

Rule json_character_rule(RulePool& pool, const CharSet& set) {
  static const CharSet unescaped = ~(CharSet::between(0, 0x1F) | CharSet::of(U"\"\\"));
  constexpr std::string_view kEscaped = "\"\\/\b\f\n\r\t";
  ByteSet letters;
  for (size_t i = 0; i < kEscaped.size(); ++i) {
    if (set.contains(kEscaped[i])) letters.set("\"\\/bfnrt"[i]);
  }
  const Rule escape =
      pool.choice({pool.bytes(letters), pool.sequence(pool.byte('u'), unicode_escapes(pool, set))});
  return pool.choice(
      {utf8_character_rule(pool, set & unescaped), pool.sequence(pool.byte('\\'), escape)});
}

Rule python_character_rule(RulePool& pool, const CharSet& set) {
  static const CharSet unescaped =
      ~(CharSet::between(0, 0x1F) | CharSet::of(U"'\\")) | CharSet::of(U"\n\t");
  constexpr std::string_view kEscaped = "'\\\n\r\t";
  std::vector<Rule> options = {utf8_character_rule(pool, set & unescaped)};
  for (char code = 0; code <= '\\'; ++code) {
    const size_t letter = kEscaped.find(code);
    if (!set.contains(code) || (code >= ' ' && letter == kEscaped.npos)) continue;
    options.push_back(byte_string(pool, letter == kEscaped.npos
                                            ? fmt::format("\\x{:02x}", static_cast<int>(code))
                                            : fmt::format("\\{}", "'\\nrt"[letter])));
  }
  return pool.choice(options);
}

}  // namespace hf2q
