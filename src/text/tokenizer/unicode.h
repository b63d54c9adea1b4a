// The little that tokenizers need from Unicode's tables.
#pragma once

#include <string>
#include <string_view>

namespace hf2q {

// Normalization form C of valid UTF-8.
std::string to_nfc(std::string_view text);

// Normalization form D, less the marks that take no room.
std::string without_accents(std::string_view text);

// Each character on its own, so a final sigma is like any other.
std::string to_lowercase(std::string_view text);

// The bytes of the extended grapheme cluster that starts `text`, which is valid UTF-8.
size_t first_grapheme_size(std::string_view text);

// Control, format and private-use characters.
bool is_control_character(char32_t code);

bool is_punctuation(char32_t code);

bool is_white_space(char32_t code);

// Letters, marks, digits and the underscore's kin.
bool is_word_character(char32_t code);

}  // namespace hf2q
