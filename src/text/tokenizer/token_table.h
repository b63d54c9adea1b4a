// A checkpoint's tokens, one for each row of the embedding, gathered from its vocabulary and its
// two lists of added tokens.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/json_field.h"
#include "text/tokenizer/scheme.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q {

// Of a token that scores never lead to.
constexpr double kLowestScore = -1e9;

class TokenTable {
 public:
  // Both documents must outlive the table. An id that has no row is an InputError.
  TokenTable(const JsonField& tokenizer, const JsonField& settings, const Scheme& scheme, int rows);

  int size() const { return static_cast<int>(spellings_.size()); }
  // By its spelling in tokenizer.json.
  std::optional<Token> find(std::string_view spelling) const;

  // Sets the keys for the tokens, their kinds, their flags and a Unigram model's scores.
  void write(Metadata& metadata) const;

 private:
  std::string spelling_in_file(int id) const;
  void place_numbered(const JsonField& vocabulary, bool has_byte_tokens);
  void place_scored(const JsonField& vocabulary);
  // False if the id has no row.
  bool place(int64_t id, std::string_view spelling, TokenKind kind);
  void add(int64_t id, const JsonField& token);
  void add_from_settings(const JsonField& tokens);
  void check_rows() const;

  bool is_word_piece_;
  std::vector<std::string_view> spellings_;  // into the documents
  std::vector<TokenKind> kinds_;
  std::vector<int> flags_;
  std::vector<double> scores_;
  std::unordered_map<std::string_view, Token> id_of_spelling_;
  std::set<int64_t> rowless_;
};

}  // namespace hf2q
