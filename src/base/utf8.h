// UTF-8, one character at a time.
#pragma once

#include <string>
#include <string_view>

namespace hf2q {

struct Utf8Char {
  enum class Kind { kValid, kInvalid, kIncomplete };
  Kind kind;
  char32_t code;  // U+FFFD unless valid
  size_t size;    // bytes; for a broken character, those that Unicode replaces with one U+FFFD
};

// The first character of `text`, which must not be empty. It is incomplete when the text ends in
// the middle of what could still become a character.
Utf8Char first_utf8_char(std::string_view text);

// The length of the longest prefix that is valid UTF-8.
size_t valid_utf8_prefix(std::string_view text);

void append_utf8(std::string& out, char32_t code);

}  // namespace hf2q
