#include "text/grammar/regex_class.h"

#include <algorithm>
#include <string>

namespace hf2q {
namespace {

// A class as each dialect reads it.
struct Dialects {
  CharSet javascript;
  CharSet python;

  static Dialects same(const CharSet& set) { return {set, set}; }
  Dialects operator~() const { return {~javascript, ~python}; }
};

Dialects shorthand(char32_t letter) {
  const CharSet digits = CharSet::between('0', '9');
  if (letter == 'd') {
    static const Dialects kDigits = {digits, digits | *CharSet::category("Nd")};
    return kDigits;
  }
  if (letter == 'w') {
    const CharSet word = digits | CharSet({{'A', 'Z'}, {'a', 'z'}, {'_', '_'}});
    static const Dialects kWord = {word, word | *CharSet::category("L") | *CharSet::category("N")};
    return kWord;
  }
  const CharSet spaces = CharSet::of(U" \t\n\v\f\r\u00A0\u1680\u2028\u2029\u202F\u205F\u3000") |
                         CharSet::between(0x2000, 0x200A);
  return {spaces | CharSet::of(U"\uFEFF"), spaces | CharSet({{0x1C, 0x1F}, {0x85, 0x85}})};
}

CharSet take_category(Scanner& scanner) {
  scanner.expect("{");
  const auto set = CharSet::category(scanner.take_while("CLMNPSZcdefiklmnopstu"));
  if (!set || !scanner.take_if("}")) {
    scanner.fail("only general categories are supported here, such as L or Nd");
  }
  return *set;
}

char32_t take_unicode_escape(Scanner& scanner) {
  if (scanner.take_if("{")) {
    const char32_t code = scanner.take_code(std::min<size_t>(scanner.rest().find('}'), 6));
    scanner.expect("}");
    return code;
  }
  const char32_t high = scanner.take_code(4);
  Scanner ahead = scanner;
  if (high >> 10 != 0xD800 >> 10 || !ahead.take_if("\\u")) return high;
  const char32_t low = ahead.take_code(4);
  if (low >> 10 != 0xDC00 >> 10) return high;
  scanner = ahead;
  return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

// A character, or an escape for one.
char32_t take_character(Scanner& scanner) {
  if (!scanner.take_if("\\")) return scanner.take();
  const char32_t letter = scanner.take();
  constexpr std::u32string_view kLetters = U"nrtfv";
  if (const size_t at = kLetters.find(letter); at != kLetters.npos) return U"\n\r\t\f\v"[at];
  if (letter == 'x') return scanner.take_code(2);
  if (letter == 'U') return scanner.take_code(8);
  if (letter == 'u') return take_unicode_escape(scanner);
  if (letter == '0' && scanner.take_while("01234567").empty()) return 0;
  if (letter >= '0' && letter <= '9') {
    scanner.fail("back-references and octal escapes are not supported");
  }
  if ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') {
    scanner.fail(std::string("the escape \\") + static_cast<char>(letter) + " is not supported");
  }
  return letter;
}

bool next_is_named_class(const Scanner& scanner) {
  const std::string_view rest = scanner.rest();
  return rest.size() > 1 && rest[0] == '\\' &&
         std::string_view("dDwWsSpP").find(rest[1]) != rest.npos;
}

Dialects take_named_class(Scanner& scanner) {
  scanner.expect("\\");
  const char32_t letter = scanner.take();
  const char32_t lower = letter | 0x20;
  const Dialects members = lower == 'p' ? Dialects::same(take_category(scanner)) : shorthand(lower);
  return letter == lower ? members : ~members;
}

Dialects take_bracketed(Scanner& scanner) {
  constexpr int kMaxNamedClasses = 32;
  const bool is_complement = scanner.take_if("^");
  if (scanner.next_is("]"))
    scanner.fail("dialects differ on a class that starts with ]; write \\]");
  Dialects members;
  std::vector<CharSet::Range> ranges;
  for (int named_classes = 0; !scanner.take_if("]");) {
    if (scanner.at_end()) scanner.fail("expected ]");
    if (scanner.next_is("[:")) scanner.fail("POSIX classes are not supported; write \\[ for a [");
    if (next_is_named_class(scanner)) {
      if (++named_classes > kMaxNamedClasses) scanner.fail("this class has too many parts");
      const Dialects named = take_named_class(scanner);
      members = {members.javascript | named.javascript, members.python | named.python};
      continue;
    }
    const char32_t first = take_character(scanner);
    Scanner ahead = scanner;
    const bool is_range = ahead.take_if("-") && !ahead.next_is("]") && !next_is_named_class(ahead);
    if (is_range) scanner = ahead;
    const char32_t last = is_range ? take_character(scanner) : first;
    if (last < first) scanner.fail("this range runs backwards");
    ranges.push_back({first, last});
  }
  const CharSet listed(std::move(ranges));
  members = {members.javascript | listed, members.python | listed};
  return is_complement ? ~members : members;
}

}  // namespace

CharSet take_regex_class(Scanner& scanner, Reading reading) {
  const bool is_wide = reading == Reading::kWide;
  if (scanner.take_if(".")) return ~CharSet::of(is_wide ? U"\n" : U"\n\r\u2028\u2029");
  const bool is_bracketed = scanner.take_if("[");
  if (is_bracketed || next_is_named_class(scanner)) {
    const auto [javascript, python] =
        is_bracketed ? take_bracketed(scanner) : take_named_class(scanner);
    return is_wide ? javascript | python : javascript & python;
  }
  const char32_t code = take_character(scanner);
  return CharSet::between(code, code);
}

}  // namespace hf2q
