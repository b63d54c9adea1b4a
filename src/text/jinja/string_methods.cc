// The methods of Python's `str`.
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "base/error.h"
#include "base/utf8.h"
#include "text/jinja/builtins.h"
#include "text/jinja/operators.h"
#include "text/jinja/print.h"

namespace hf2q::jinja {
namespace {

constexpr size_t kNowhere = std::string::npos;

enum class Side { kLeft, kRight, kBoth };
enum class Case { kLower, kUpper, kCapitalized, kTitle };

template <Side side>
Value strip(Call& call) {
  const auto [characters] = call.take("chars");
  const Text& text = call.subject.as_text();
  const std::string_view bytes = text.bytes();
  size_t begin = leading_space(bytes);
  size_t end = text.size() - trailing_space(bytes);
  if (characters.is_given()) {
    std::set<std::string, std::less<>> unwanted;
    for (const Value& one : iterate(characters, call.budget)) unwanted.insert(one.as_bytes());
    begin = text.size();
    end = 0;
    for (size_t at = 0, size = 0; at < text.size(); at += size) {
      size = first_utf8_char(bytes.substr(at)).size;
      if (unwanted.contains(bytes.substr(at, size))) continue;
      begin = std::min(begin, at);
      end = at + size;
    }
  }
  if (side == Side::kRight) begin = 0;
  if (side == Side::kLeft) end = text.size();
  return text.slice(begin, std::max(begin, end));
}

template <Case wanted>
Value change_case(Call& call) {
  const Text& text = call.subject.as_text();
  Text out;
  bool follows_letter = false;
  for (size_t at = 0; at < text.size();) {
    const Utf8Char next = first_utf8_char(std::string_view(text.bytes()).substr(at));
    const auto code = static_cast<int32_t>(next.code);
    const bool raise = wanted == Case::kUpper || (wanted == Case::kCapitalized && at == 0) ||
                       (wanted == Case::kTitle && !follows_letter);
    std::string changed;
    if (raise && next.code == U'ß') {
      changed = wanted == Case::kUpper ? "SS" : "Ss";
    } else {
      append_utf8(changed, raise ? utf8proc_toupper(code) : utf8proc_tolower(code));
    }
    out.append(changed, text.is_plain(at));
    follows_letter = utf8proc_toupper(code) != utf8proc_tolower(code);
    at += next.size;
  }
  return out;
}

size_t limit_of(const Value& count) {
  if (!count.is_given() || count.as_integer() < 0) return kNowhere;
  return static_cast<size_t>(std::min<Integer>(count.as_integer(), kMaxTextBytes));
}

// Where the first `limit` matches from one side start, in rising order. They do not overlap.
std::vector<size_t> matches(Call& call, const Value& pattern, size_t limit, Side side) {
  std::string text = call.subject.as_bytes();
  std::string wanted = pattern.as_bytes();
  if (wanted.empty()) throw InputError("the string to look for is empty");
  if (side == Side::kRight) {
    std::reverse(text.begin(), text.end());
    std::reverse(wanted.begin(), wanted.end());
  }
  std::vector<size_t> starts;
  for (size_t at = find_text(text, wanted); at != kNowhere && starts.size() < limit;
       at = find_text(text, wanted, at + wanted.size())) {
    call.budget.spend_on_items(3);
    starts.push_back(side == Side::kRight ? text.size() - at - wanted.size() : at);
  }
  if (side == Side::kRight) std::reverse(starts.begin(), starts.end());
  return starts;
}

List split_at(Call& call, const Value& separator, size_t limit, Side side) {
  const Text& text = call.subject.as_text();
  List parts;
  size_t begin = 0;
  for (const size_t start : matches(call, separator, limit, side)) {
    parts.emplace_back(text.slice(begin, start));
    begin = start + separator.as_text().size();
  }
  parts.emplace_back(text.slice(begin, text.size()));
  return parts;
}

List split_words(Call& call, size_t limit) {
  const Text& text = call.subject.as_text();
  const std::string_view bytes = text.bytes();
  List words;
  for (size_t begin = leading_space(bytes); begin < bytes.size();) {
    size_t end = words.size() == limit ? bytes.size() : begin;
    while (end < bytes.size() && leading_space(bytes.substr(end)) == 0) ++end;
    call.budget.spend_on_items(3);
    words.emplace_back(text.slice(begin, end));
    begin = end + leading_space(bytes.substr(end));
  }
  return words;
}

template <Side side>
Value split(Call& call) {
  const auto [separator, maximum] = call.take("sep", "maxsplit");
  if (!separator.is_given() && (side == Side::kLeft || !maximum.is_given())) {
    return split_words(call, limit_of(maximum));
  }
  return split_at(call, separator, limit_of(maximum), side);
}

Value split_lines(Call& call) {
  constexpr std::u32string_view kBreaks = U"\n\r\v\f\x1C\x1D\x1E\x85\x2028\x2029";
  const Text& text = call.subject.as_text();
  List lines;
  size_t begin = 0;
  for (size_t at = 0; at < text.size();) {
    const std::string_view rest = std::string_view(text.bytes()).substr(at);
    const Utf8Char next = first_utf8_char(rest);
    const size_t end = at;
    at += rest.starts_with("\r\n") ? 2 : next.size;
    if (kBreaks.find(next.code) == kNowhere) continue;
    call.budget.spend_on_items(3);
    lines.emplace_back(text.slice(std::exchange(begin, at), end));
  }
  if (begin < text.size()) lines.emplace_back(text.slice(begin, text.size()));
  return lines;
}

Text join_texts(const List& parts, const Text& separator) {
  Text out;
  for (const Value& part : parts) {
    if (&part != parts.data()) out.append(separator);
    out.append(part.as_text());
  }
  return out;
}

Value join(Call& call) {
  const auto [parts] = call.take("iterable");
  return join_texts(iterate(parts, call.budget), call.subject.as_text());
}

Value replace(Call& call) {
  const auto [from, to, count] = call.take("old", "new", "count");
  return join_texts(split_at(call, from, limit_of(count), Side::kLeft), to.as_text());
}

bool has_affix(const std::string& text, const Value& affix, Side side) {
  return side == Side::kLeft ? text.starts_with(affix.as_bytes())
                             : text.ends_with(affix.as_bytes());
}

template <Side side>
Value ends_in(Call& call) {
  const auto [wanted] = call.take("affix");
  for (const Value& affix : wanted.has_items() ? iterate(wanted, call.budget) : List{wanted}) {
    call.budget.spend_on(affix);
    if (has_affix(call.subject.as_bytes(), affix, side)) return Value::boolean(true);
  }
  return Value::boolean(false);
}

template <Side side>
Value remove_affix(Call& call) {
  const auto [affix] = call.take("affix");
  const Text& text = call.subject.as_text();
  const size_t size = has_affix(text.bytes(), affix, side) ? affix.as_text().size() : 0;
  return side == Side::kLeft ? text.slice(size, text.size()) : text.slice(0, text.size() - size);
}

template <Side side>
Value find(Call& call) {
  const auto [wanted] = call.take("sub");
  const std::vector<size_t> starts = matches(call, wanted, 1, side);
  if (starts.empty()) return Value::integer(-1);
  return Value::integer(count_characters(call.subject.as_bytes().substr(0, starts[0])));
}

Value count(Call& call) {
  const auto [wanted] = call.take("sub");
  return Value::integer(matches(call, wanted, kNowhere, Side::kLeft).size());
}

// Fields are {}, {0} or {name}.
Value format(Call& call) {
  const List positional = std::exchange(call.positional, {});
  const Dict named = take_entries(call);
  const Text& pattern = call.subject.as_text();
  const std::string_view bytes = pattern.bytes();
  Text out;
  for (size_t at = 0, next_index = 0; at < bytes.size();) {
    const size_t brace = std::min(bytes.find_first_of("{}", at), bytes.size());
    const bool doubled = brace + 1 < bytes.size() && bytes[brace + 1] == bytes[brace];
    out.append(pattern, at, brace + doubled);
    at = brace + 2;
    if (doubled || brace == bytes.size()) continue;

    const size_t close = bytes.find('}', brace);
    if (close == kNowhere || close == brace) throw InputError("a format has an unmatched brace");
    const std::string_view field = bytes.substr(brace + 1, close - brace - 1);
    size_t index = field.empty() ? next_index++ : kNowhere;
    const char* end = std::from_chars(field.data(), field.data() + field.size(), index).ptr;
    const bool is_index = end == field.data() + field.size() && index < positional.size();
    const Value* value = is_index ? &positional[index] : named.find(field);
    if (!value) throw InputError("the format field {{{}}} is unsupported or has no value", field);
    append_str(out, *value);
    at = close + 1;
  }
  return out;
}

constexpr Builtin kMethods[] = {
    {"strip", strip<Side::kBoth>},
    {"lstrip", strip<Side::kLeft>},
    {"rstrip", strip<Side::kRight>},
    {"lower", change_case<Case::kLower>},
    {"upper", change_case<Case::kUpper>},
    {"capitalize", change_case<Case::kCapitalized>},
    {"title", change_case<Case::kTitle>},
    {"split", split<Side::kLeft>},
    {"rsplit", split<Side::kRight>},
    {"splitlines", split_lines},
    {"join", join},
    {"replace", replace},
    {"startswith", ends_in<Side::kLeft>},
    {"endswith", ends_in<Side::kRight>},
    {"removeprefix", remove_affix<Side::kLeft>},
    {"removesuffix", remove_affix<Side::kRight>},
    {"find", find<Side::kLeft>},
    {"rfind", find<Side::kRight>},
    {"count", count},
    {"format", format},
};

}  // namespace

const Builtin* find_string_method(std::string_view name) { return find_builtin(kMethods, name); }

Text percent_format(const Text& pattern, const List& values) {
  Text out;
  auto value = values.begin();
  size_t at = 0;
  for (size_t sign = 0; (sign = pattern.bytes().find('%', at)) != kNowhere; at = sign + 2) {
    const char conversion = pattern.bytes()[sign + 1];
    out.append(pattern, at, sign + (conversion == '%'));
    if (conversion == '%') continue;
    if (value == values.end()) throw InputError("a format has more fields than values");
    switch (conversion) {
      case 's': append_str(out, *value); break;
      case 'r': out.append(to_repr(*value)); break;
      case 'd': append_str(out, Value::integer(value->as_integer())); break;
      default: throw InputError("a format has a conversion other than %s, %r and %d");
    }
    ++value;
  }
  if (value != values.end()) throw InputError("a format has more values than fields");
  out.append(pattern, at, pattern.size());
  return out;
}

}  // namespace hf2q::jinja
