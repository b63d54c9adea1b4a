// Between text and tokens. A tokenizer is always built from GGUF metadata, and is safe to share
// between threads.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/metadata.h"
#include "base/token.h"
#include "text/prompt.h"

namespace hf2q {

class StretchMemo;

// Numbered as in GGUF.
enum class TokenKind { kNormal = 1, kUnknown, kControl, kUserDefined, kUnused, kByte };

struct EncodeOptions {
  bool add_special = false;   // add BOS and EOS if the model does, unless the text has them there
  bool parse_special = true;  // read the text of a control token as that token
};

class Tokenizer {
 public:
  // Benchmark files have none.
  static bool is_in(const Metadata& metadata);

  explicit Tokenizer(const Metadata& metadata);
  ~Tokenizer();

  // Text that is not UTF-8 is an InputError.
  std::vector<Token> encode(std::string_view text, const EncodeOptions& options = {}) const;

  // Markers count only outside the plain ranges. Adds no special token: the template decides.
  // A memo only saves time, and must serve no other tokenizer.
  std::vector<Token> encode(const Prompt& prompt, StretchMemo* memo = nullptr) const;

  // The prompt that asks for the text between two plain ones. An InputError if the model has no
  // fill-in-the-middle tokens.
  std::vector<Token> encode_infill(std::string_view prefix, std::string_view suffix) const;

  // The bytes that a token stands for, which need not be whole characters. A control token gives
  // its marker, and an unused one nothing.
  std::string_view piece(Token token) const;

  // Undoes `encode`. Broken UTF-8 becomes U+FFFD, and an id out of range is an InputError.
  std::string decode(std::span<const Token> tokens) const;

  int size() const;
  TokenKind kind(Token token) const;

  // The control or user-defined token with this text.
  std::optional<Token> find_marker(std::string_view text) const;

  // Whether plain text can never give this token. Some vocabularies add runs of blanks as
  // user-defined tokens; those are ordinary text.
  bool is_marker(Token token) const;

  // Whether `encode` puts a space before the text, as SentencePiece does.
  bool adds_space_prefix() const;

  std::optional<Token> bos() const;
  std::optional<Token> eos() const;

  // Whether the model expects them around a text. BERT's are [CLS] and [SEP].
  bool adds_bos() const;
  bool adds_eos() const;

  // Whether two EOS stand between the texts of a pair, which are then one segment, as in RoBERTa.
  bool doubles_separator() const;

  // Every token that ends a reply.
  std::span<const Token> stop_tokens() const;

 private:
  struct Parts;
  std::unique_ptr<const Parts> parts_;
};

}  // namespace hf2q
