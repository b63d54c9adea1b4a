// SentencePiece's Unigram model, as in XLM-R: each word is cut into the pieces whose scores have
// the highest sum, which the Viterbi algorithm finds. A piece that starts a word has a space in
// front.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/tokenizer/char_map.h"
#include "text/tokenizer/vocabulary.h"

namespace hf2q {

class Unigram {
 public:
  // `vocabulary` must outlive this.
  Unigram(const Metadata& metadata, const UnigramRules& rules, const Vocabulary& vocabulary,
          Token unknown);

  // Applies the character map, and the rule for white space. `text` is valid UTF-8.
  std::string normalize(std::string_view text) const;

  // Appends the tokens of a normalized text. A run of characters with no piece becomes one unknown.
  void add_pieces(std::string_view text, std::vector<Token>& tokens) const;

 private:
  // The best way to spell the start of a word, by its last piece.
  struct Path {
    double score;
    uint32_t piece_begin;
    Token piece;
  };

  void add_word(std::string_view word, std::vector<Path>& paths, std::vector<Token>& tokens) const;

  const Vocabulary& vocabulary_;
  CharMap char_map_;
  bool collapses_spaces_;
  Token unknown_;
  std::vector<double> scores_;
  double unknown_score_ = 0;
  size_t longest_piece_ = 0;  // in bytes
};

}  // namespace hf2q
