// BERT's tokenizer: text is cleaned and cut at blanks and punctuation, and each word is spelt from
// the left with the longest pieces that fit. A piece that starts a word has a space in front.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/tokenizer/vocabulary.h"

namespace hf2q {

// A word with more characters is unknown.
constexpr int kLongestWordPieceWord = 100;

// Drops control characters, makes all white space a blank, and applies the rules. `text` is valid
// UTF-8.
std::string normalize_for_word_piece(std::string_view text, const WordPieceRules& rules);

// Appends the tokens of a normalized text. A word that cannot be spelt becomes one `unknown`.
void add_word_pieces(std::string_view text, const Vocabulary& vocabulary, Token unknown,
                     std::vector<Token>& tokens);

// How a GGUF spells a piece of tokenizer.json, where "##" marks those that do not start a word.
std::string word_piece_spelling(std::string_view piece);

}  // namespace hf2q
