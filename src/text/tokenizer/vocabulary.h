// The tokens of a model: the bytes that each stands for, and the way back from bytes to tokens.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/tokenizer/scheme.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q {

// The byte of a SentencePiece byte token, such as "<0x0A>".
std::optional<uint8_t> parse_byte_token(std::string_view spelling);

// How a byte-level vocabulary spells these bytes.
std::string byte_level_spelling(std::string_view bytes);

class Vocabulary {
 public:
  Vocabulary(const Metadata& metadata, const Scheme& scheme);

  int size() const { return static_cast<int>(kinds_.size()); }
  TokenKind kind(Token token) const { return kinds_[token]; }
  bool is_marker(Token token) const;

  // Whether the token is cut out of a text before merging.
  bool is_added(Token token) const;

  std::string_view piece(Token token) const {
    return std::string_view(pieces_).substr(starts_[token], starts_[token + 1] - starts_[token]);
  }

  // The token that merging may make of these bytes; never a marker.
  std::optional<Token> find(std::string_view bytes) const;

  // The token that stands for one byte.
  std::optional<Token> byte_token(uint8_t byte) const { return byte_tokens_[byte]; }

  // Appends the bytes that a spelling in the file's list of tokens or merges stands for.
  void append_bytes(std::string_view spelling, std::string& out) const;

  // The id that a key holds, checked against the size.
  std::optional<Token> token_at(const Metadata& metadata, std::string_view key) const;
  Token checked(int64_t id, std::string_view key) const;

  // One for each token.
  const std::vector<double>& scores_in(const Metadata& metadata) const;

 private:
  void add(std::string_view spelling, TokenKind kind);
  size_t slot_of(std::string_view bytes) const;

  bool is_byte_level_;
  std::vector<TokenKind> kinds_;
  std::string pieces_;
  std::vector<size_t> starts_ = {0};  // in `pieces_`, with one more at the end
  std::vector<Token> slots_;          // an open-addressed hash table over the pieces
  std::array<std::optional<Token>, 256> byte_tokens_;
};

}  // namespace hf2q
