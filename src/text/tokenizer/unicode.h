// The little that tokenizers need from Unicode's tables.
#pragma once

#include <string>
#include <string_view>

namespace hf2q {

// Normalization form C of valid UTF-8.
std::string to_nfc(std::string_view text);

bool is_white_space(char32_t code);

// Letters, marks, digits and the underscore's kin.
bool is_word_character(char32_t code);

}  // namespace hf2q
