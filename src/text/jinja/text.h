// A template's strings. Each remembers which of its bytes are plain, that is, came from a message
// or a tool, and every operation on strings carries that along.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/prompt.h"

namespace hf2q::jinja {

constexpr size_t kMaxTextBytes = size_t{64} << 20;

class Text {
 public:
  Text() = default;
  explicit Text(std::string_view bytes, bool plain = false) { append(bytes, plain); }

  const std::string& bytes() const { return content_.text; }
  size_t size() const { return content_.text.size(); }
  const Prompt& prompt() const { return content_; }

  bool is_plain(size_t offset) const;

  // These throw an InputError past kMaxTextBytes.
  void append(std::string_view bytes, bool plain = false);
  void append(const Text& other) { append(other, 0, other.size()); }
  void append(const Text& other, size_t begin, size_t end);

  Text slice(size_t begin, size_t end) const;

 private:
  void append_bytes(std::string_view bytes);
  void mark_plain(size_t begin, size_t end);

  Prompt content_;
};

size_t count_characters(std::string_view text);

// Where each character starts, and then the size.
std::vector<size_t> character_offsets(std::string_view text);

// The first match at or after `from`, or npos. Takes linear time on any input.
size_t find_text(std::string_view text, std::string_view wanted, size_t from = 0);

// As Python's `str.isspace`.
bool is_space(char32_t code);

// The bytes of white space that `text` starts with, and ends with.
size_t leading_space(std::string_view text);
size_t trailing_space(std::string_view text);

// The value of a Python string literal, given what stands between its quotes.
std::string unescape_python(std::string_view literal);

}  // namespace hf2q::jinja
