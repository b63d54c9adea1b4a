#include "text/tokenizer/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "base/utf8.h"

namespace hf2q {
namespace {

using Codes = std::vector<utf8proc_int32_t>;

int combining_class(utf8proc_int32_t code) { return utf8proc_get_property(code)->combining_class; }

utf8proc_category_t category_of(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](uint8_t byte) { return byte < 0x80; });
}

Codes decompose(std::string_view text) {
  constexpr int kLongest = 4;  // of a canonical decomposition
  Codes codes;
  while (!text.empty()) {
    const Utf8Char next = first_utf8_char(text);
    utf8proc_int32_t parts[kLongest];
    const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(next.code), parts,
                                               kLongest, UTF8PROC_DECOMPOSE, nullptr);
    HF2Q_CHECK(count >= 0 && count <= kLongest);
    codes.insert(codes.end(), parts, parts + count);
    text.remove_prefix(next.size);
  }
  return codes;
}

// The library's own ordering takes quadratic time on a long run of marks.
void order_marks(Codes& codes) {
  const auto is_starter = [](auto code) { return combining_class(code) == 0; };
  for (auto at = codes.begin(); at != codes.end();) {
    const auto marks = std::find_if_not(at, codes.end(), is_starter);
    at = std::find_if(marks, codes.end(), is_starter);
    std::stable_sort(marks, at,
                     [](auto a, auto b) { return combining_class(a) < combining_class(b); });
  }
}

}  // namespace

std::string to_nfc(std::string_view text) {
  // Nothing below U+0300 changes, and that is the first character to start with byte CC.
  if (std::all_of(text.begin(), text.end(), [](uint8_t byte) { return byte < 0xCC; })) {
    return std::string(text);
  }
  Codes codes = decompose(text);
  order_marks(codes);
  codes.resize(utf8proc_normalize_utf32(codes.data(), std::ssize(codes),
                                        utf8proc_option_t(UTF8PROC_COMPOSE | UTF8PROC_STABLE)));
  std::string composed;
  for (const utf8proc_int32_t code : codes) append_utf8(composed, code);
  return composed;
}

std::string without_accents(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  Codes codes = decompose(text);
  order_marks(codes);
  std::string bare;
  for (const utf8proc_int32_t code : codes) {
    if (category_of(code) != UTF8PROC_CATEGORY_MN) append_utf8(bare, code);
  }
  return bare;
}

std::string to_lowercase(std::string_view text) {
  constexpr char32_t kDottedCapitalI = 0x130;  // the one letter whose lower case is two characters
  if (is_ascii(text)) return ascii_lower(text);
  std::string lower;
  while (!text.empty()) {
    const Utf8Char next = first_utf8_char(text);
    text.remove_prefix(next.size);
    append_utf8(lower, utf8proc_tolower(static_cast<utf8proc_int32_t>(next.code)));
    if (next.code == kDottedCapitalI) lower += "\u0307";
  }
  return lower;
}

size_t first_grapheme_size(std::string_view text) {
  utf8proc_int32_t state = 0;
  utf8proc_int32_t previous = 0;
  size_t size = 0;
  while (size < text.size()) {
    const Utf8Char next = first_utf8_char(text.substr(size));
    const auto code = static_cast<utf8proc_int32_t>(next.code);
    if (size > 0 && utf8proc_grapheme_break_stateful(previous, code, &state)) break;
    previous = code;
    size += next.size;
  }
  return size;
}

bool is_control_character(char32_t code) { return category_of(code) >= UTF8PROC_CATEGORY_CC; }

bool is_punctuation(char32_t code) {
  const auto category = category_of(code);
  return category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO;
}

bool is_white_space(char32_t code) {
  const auto category = category_of(code);
  return (code >= '\t' && code <= '\r') || code == 0x85 ||
         (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

bool is_word_character(char32_t code) {
  const auto category = category_of(code);
  const bool is_joiner = code == 0x200C || code == 0x200D;
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL) ||
         category == UTF8PROC_CATEGORY_PC || is_joiner;
}

}  // namespace hf2q
