#include "text/tokenizer/word_piece.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "base/work_scope.h"
#include "text/tokenizer/unicode.h"

namespace hf2q {
namespace {

// As the `tokenizers` library has them, with its gap from U+2B820 to U+2B91F.
constexpr char32_t kIdeographRanges[][2] = {
    {0x3400, 0x4DBF},   {0x4E00, 0x9FFF},   {0xF900, 0xFAFF},   {0x20000, 0x2A6DF},
    {0x2A700, 0x2B81F}, {0x2B920, 0x2CEAF}, {0x2F800, 0x2FA1F},
};

bool is_ideograph(char32_t code) {
  return std::any_of(std::begin(kIdeographRanges), std::end(kIdeographRanges),
                     [&](const auto& range) { return code >= range[0] && code <= range[1]; });
}

bool is_dropped(char32_t code) {
  if (code == '\t' || code == '\n' || code == '\r') return false;
  return code == 0xFFFD || is_control_character(code);
}

// Every visible ASCII character but letters and digits counts, though Unicode calls some symbols.
bool stands_alone(char32_t code) {
  if (code >= 0x80) return is_punctuation(code);
  return code == '_' || (code != ' ' && !is_word_character(code));
}

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

// `word` has a space in front. Returns false if some part of it has no piece.
bool spell(std::string_view word, const Vocabulary& vocabulary, std::vector<Token>& tokens) {
  for (size_t begin = 0, end = 0; begin < word.size(); begin = end) {
    // Inside a word, a space stands for U+2581, which must not be taken for the start of another.
    end = begin > 0 && word[begin] == ' ' ? begin + 1 : word.size();
    const size_t min_end = std::max<size_t>(begin + 1, 2);
    std::optional<Token> token;
    while (!(token = vocabulary.find(word.substr(begin, end - begin)))) {
      do --end;
      while (!starts_character(word[end]));
      if (end < min_end) return false;
    }
    tokens.push_back(*token);
  }
  return true;
}

}  // namespace

std::string normalize_for_word_piece(std::string_view text, const WordPieceRules& rules) {
  std::string clean;
  CancellationPoll poll;
  while (!text.empty()) {
    poll.tick();
    const Utf8Char next = first_utf8_char(text);
    text.remove_prefix(next.size);
    if (is_dropped(next.code)) continue;
    const bool is_set_apart = rules.split_ideographs && is_ideograph(next.code);
    if (is_set_apart) clean += ' ';
    append_utf8(clean, is_white_space(next.code) ? U' ' : next.code);
    if (is_set_apart) clean += ' ';
  }
  if (rules.strip_accents) clean = without_accents(clean);
  return rules.lowercase ? to_lowercase(clean) : clean;
}

void add_word_pieces(std::string_view text, const Vocabulary& vocabulary, Token unknown,
                     std::vector<Token>& tokens) {
  std::string word = " ";
  int characters = 0;
  const auto end_word = [&] {
    if (characters == 0) return;
    const size_t before = tokens.size();
    if (characters > kLongestWordPieceWord || !spell(word, vocabulary, tokens)) {
      tokens.resize(before);
      tokens.push_back(unknown);
    }
    word.resize(1);
    characters = 0;
  };
  CancellationPoll poll;
  while (!text.empty()) {
    poll.tick();
    const Utf8Char next = first_utf8_char(text);
    const std::string_view character = text.substr(0, next.size);
    text.remove_prefix(next.size);
    const bool is_alone = stands_alone(next.code);
    if (is_alone || next.code == ' ') end_word();
    if (next.code == ' ') continue;
    word += character == kSpaceSymbol ? " " : character;
    ++characters;
    if (is_alone) end_word();
  }
  end_word();
}

std::string word_piece_spelling(std::string_view piece) {
  if (piece == "##" || !consume_prefix(piece, "##")) {
    return std::string(kSpaceSymbol) + std::string(piece);
  }
  if (piece.starts_with(kSpaceSymbol) && piece != kSpaceSymbol) {
    throw InputError("tokenizer.json has the piece \"##{}\", which a GGUF cannot spell",
                     printable(piece));
  }
  return std::string(piece);
}

}  // namespace hf2q
