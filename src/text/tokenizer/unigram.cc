#include "text/tokenizer/unigram.h"

#include <algorithm>

#include "base/utf8.h"
#include "base/work_scope.h"
#include "text/tokenizer/unicode.h"

namespace hf2q {

Unigram::Unigram(const Metadata& metadata, const UnigramRules& rules, const Vocabulary& vocabulary,
                 Token unknown)
    : vocabulary_(vocabulary),
      char_map_(rules.char_map),
      collapses_spaces_(rules.collapses_spaces),
      unknown_(unknown),
      scores_(vocabulary.scores_in(metadata)) {
  constexpr double kUnknownPenalty = 10;  // below the rarest piece
  for (Token token = 0; token < vocabulary.size(); ++token) {
    if (vocabulary.kind(token) != TokenKind::kNormal) continue;
    unknown_score_ = std::min(unknown_score_, scores_[token] - kUnknownPenalty);
    longest_piece_ = std::max(longest_piece_, vocabulary.piece(token).size());
  }
}

std::string Unigram::normalize(std::string_view text) const {
  std::string mapped = char_map_.apply(text);
  if (!collapses_spaces_) return mapped;
  std::string words;
  bool follows_space = false;
  for (std::string_view rest = mapped; !rest.empty();) {
    const Utf8Char next = first_utf8_char(rest);
    const bool is_space = is_white_space(next.code);
    if (!is_space && follows_space && !words.empty()) words += ' ';
    if (!is_space) words += rest.substr(0, next.size);
    follows_space = is_space;
    rest.remove_prefix(next.size);
  }
  return words;
}

void Unigram::add_pieces(std::string_view text, std::vector<Token>& tokens) const {
  std::vector<Path> paths;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' ', 1));
    add_word(word, paths, tokens);
    text.remove_prefix(word.size());
  }
}

void Unigram::add_word(std::string_view word, std::vector<Path>& paths,
                       std::vector<Token>& tokens) const {
  constexpr Token kUnreached = -1;
  paths.assign(word.size() + 1, {0, 0, kUnreached});
  const auto after = [&](size_t at) { return at + first_utf8_char(word.substr(at)).size; };
  CancellationPoll poll;
  for (size_t begin = 0; begin < word.size(); begin = after(begin)) {
    poll.tick();
    const auto offer = [&](size_t end, Token piece, double score) {
      score += paths[begin].score;
      if (paths[end].piece == kUnreached || score > paths[end].score) {
        paths[end] = {score, static_cast<uint32_t>(begin), piece};
      }
    };
    for (size_t end = begin; end < word.size() && end - begin <= longest_piece_;) {
      const bool is_one_character = end == begin;
      end = after(end);
      if (const auto piece = vocabulary_.find(word.substr(begin, end - begin))) {
        offer(end, *piece, scores_[*piece]);
      } else if (is_one_character) {
        offer(end, unknown_, unknown_score_);
      }
    }
  }
  const size_t first = tokens.size();
  for (size_t end = word.size(); end > 0; end = paths[end].piece_begin) {
    const bool joins_unknown = tokens.size() > first && tokens.back() == unknown_;
    if (paths[end].piece != unknown_ || !joins_unknown) tokens.push_back(paths[end].piece);
  }
  std::reverse(tokens.begin() + static_cast<ptrdiff_t>(first), tokens.end());
}

}  // namespace hf2q
