#include "text/jinja/text.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "base/error.h"
#include "base/strings.h"
#include "base/utf8.h"

namespace hf2q::jinja {
namespace {

auto first_range_ending_after(const std::vector<Prompt::Range>& ranges, size_t offset) {
  return std::partition_point(ranges.begin(), ranges.end(),
                              [&](const Prompt::Range& range) { return range.end <= offset; });
}

// Takes from `minimum` to `maximum` digits off `rest`, as the number of a character.
char32_t take_code(std::string_view& rest, int base, size_t minimum, size_t maximum) {
  uint32_t code = 0;
  const char* end =
      std::from_chars(rest.data(), rest.data() + std::min(maximum, rest.size()), code, base).ptr;
  const size_t digits = end - rest.data();
  if (digits < minimum || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
    throw InputError("a string has an escape that names no character");
  }
  rest.remove_prefix(digits);
  return code;
}

}  // namespace

bool Text::is_plain(size_t offset) const {
  const auto range = first_range_ending_after(content_.plain, offset);
  return range != content_.plain.end() && range->begin <= offset;
}

void Text::append(std::string_view bytes, bool plain) {
  append_bytes(bytes);
  if (plain) mark_plain(size() - bytes.size(), size());
}

void Text::append(const Text& other, size_t begin, size_t end) {
  const size_t start = size();
  append_bytes(std::string_view(other.bytes()).substr(begin, end - begin));
  const auto& ranges = other.content_.plain;
  for (auto range = first_range_ending_after(ranges, begin);
       range != ranges.end() && range->begin < end; ++range) {
    mark_plain(start + std::max(range->begin, begin) - begin,
               start + std::min(range->end, end) - begin);
  }
}

Text Text::slice(size_t begin, size_t end) const {
  Text part;
  part.append(*this, begin, end);
  return part;
}

void Text::append_bytes(std::string_view bytes) {
  if (bytes.size() > kMaxTextBytes - size()) {
    throw InputError("a text grew past the limit of {}", format_bytes(kMaxTextBytes));
  }
  content_.text += bytes;
}

void Text::mark_plain(size_t begin, size_t end) {
  if (begin == end) return;
  if (!content_.plain.empty() && content_.plain.back().end == begin) {
    content_.plain.back().end = end;
  } else {
    content_.plain.push_back({begin, end});
  }
}

size_t count_characters(std::string_view text) {
  size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(first_utf8_char(text).size);
  return count;
}

std::vector<size_t> character_offsets(std::string_view text) {
  std::vector<size_t> offsets;
  for (size_t at = 0; at < text.size(); at += first_utf8_char(text.substr(at)).size) {
    offsets.push_back(at);
  }
  offsets.push_back(text.size());
  return offsets;
}

size_t find_text(std::string_view text, std::string_view wanted, size_t from) {
  if (from > text.size()) return std::string_view::npos;
  if (wanted.empty()) return from;
  const void* match = memmem(text.data() + from, text.size() - from, wanted.data(), wanted.size());
  return match ? static_cast<const char*>(match) - text.data() : std::string_view::npos;
}

bool is_space(char32_t code) {
  constexpr std::u32string_view kScattered = U"\x85\xA0\x1680\x2028\x2029\x202F\x205F\x3000";
  return (code >= 0x09 && code <= 0x0D) || (code >= 0x1C && code <= 0x20) ||
         (code >= 0x2000 && code <= 0x200A) || kScattered.find(code) != kScattered.npos;
}

size_t leading_space(std::string_view text) {
  size_t size = 0;
  while (size < text.size()) {
    const Utf8Char next = first_utf8_char(text.substr(size));
    if (!is_space(next.code)) break;
    size += next.size;
  }
  return size;
}

size_t trailing_space(std::string_view text) {
  size_t end = text.size();
  while (end > 0) {
    size_t start = end - 1;
    while (start > 0 && (text[start] & 0xC0) == 0x80) --start;
    const Utf8Char last = first_utf8_char(text.substr(start));
    if (!is_space(last.code) || start + last.size != end) break;
    end = start;
  }
  return text.size() - end;
}

std::string unescape_python(std::string_view literal) {
  constexpr std::string_view kLetters = "\\'\"abfnrtv";
  constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
  std::string value;
  while (!literal.empty()) {
    const char first = literal.front();
    literal.remove_prefix(1);
    if (first != '\\' || literal.empty()) {
      value += first;
    } else if (const size_t letter = kLetters.find(literal.front()); letter != kLetters.npos) {
      value += kMeanings[letter];
      literal.remove_prefix(1);
    } else if (literal.front() >= '0' && literal.front() <= '7') {
      append_utf8(value, take_code(literal, 8, 1, 3));
    } else if (consume_prefix(literal, "x")) {
      append_utf8(value, take_code(literal, 16, 2, 2));
    } else if (consume_prefix(literal, "u")) {
      append_utf8(value, take_code(literal, 16, 4, 4));
    } else if (consume_prefix(literal, "U")) {
      append_utf8(value, take_code(literal, 16, 8, 8));
    } else if (!consume_prefix(literal, "\n")) {
      value += '\\';
    }
  }
  return value;
}

}  // namespace hf2q::jinja
