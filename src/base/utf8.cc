#include "base/utf8.h"

#include <cstdint>
#include <cstring>

namespace hf2q {
namespace {

bool starts_with_eight_ascii(std::string_view text) {
  uint64_t bytes = 0;
  if (text.size() < sizeof bytes) return false;
  std::memcpy(&bytes, text.data(), sizeof bytes);
  return (bytes & 0x8080808080808080) == 0;
}

}  // namespace

Utf8Char first_utf8_char(std::string_view text) {
  using Kind = Utf8Char::Kind;
  constexpr char32_t kReplacement = 0xFFFD;
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return {Kind::kValid, lead, 1};
  if (lead < 0xC2 || lead > 0xF4) return {Kind::kInvalid, kReplacement, 1};

  const size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  // The second byte's range rules out overlong forms, surrogates and codes past U+10FFFF.
  uint8_t lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  uint8_t highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  char32_t code = lead & (0x7F >> size);
  for (size_t i = 1; i < size; ++i) {
    if (i == text.size()) return {Kind::kIncomplete, kReplacement, i};
    const auto byte = static_cast<uint8_t>(text[i]);
    if (byte < lowest || byte > highest) return {Kind::kInvalid, kReplacement, i};
    code = code << 6 | (byte & 0x3F);
    lowest = 0x80;
    highest = 0xBF;
  }
  return {Kind::kValid, code, size};
}

size_t valid_utf8_prefix(std::string_view text) {
  size_t at = 0;
  while (at < text.size()) {
    if (starts_with_eight_ascii(text.substr(at))) {
      at += 8;
      continue;
    }
    const Utf8Char next = first_utf8_char(text.substr(at));
    if (next.kind != Utf8Char::Kind::kValid) break;
    at += next.size;
  }
  return at;
}

void append_utf8(std::string& out, char32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out += static_cast<char>(0xFF80 >> trailing | code >> (6 * trailing));
  for (int i = trailing - 1; i >= 0; --i) out += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

}  // namespace hf2q
