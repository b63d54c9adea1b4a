// How a tokenizer prepares text for merging: everything about it but its tokens.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/metadata.h"

namespace hf2q {

// What SentencePiece writes for a space, U+2581.
constexpr std::string_view kSpaceSymbol = "▁";

// A way to cut text into words for byte-level BPE.
struct SplitRule {
  std::vector<std::string_view> names;     // in GGUF; we write the first
  std::vector<std::string_view> patterns;  // applied in turn, spelt as in tokenizer.json
  bool whole_words = false;                // llama.cpp's settings for these names
  bool add_bos = false;
};

std::span<const SplitRule> split_rules();

// Which stretches of text between markers get a space in front. Numbered as in our GGUF key.
enum class SpacePrefix {
  kNever,
  kEvery,
  kEveryUnlessSpaced,  // but not one that starts with a space
  kFirstUnlessSpaced,  // only at the very start, likewise
};

// The defaults are uncased BERT's.
struct WordPieceRules {
  bool lowercase = true;
  bool strip_accents = true;
  bool split_ideographs = true;  // each Han character is a word
};

struct Scheme {
  std::optional<WordPieceRules> word_piece;  // if present, nothing is merged
  const SplitRule* split = nullptr;          // null for SentencePiece, which merges whole stretches
  SpacePrefix space_prefix = SpacePrefix::kNever;
  bool nfc = false;
  bool whole_words = false;  // a word that is a token is taken without merging
  bool by_scores = false;    // the file orders merges by token scores, and has no list of them

  bool is_byte_level() const { return split != nullptr; }
};

Scheme read_scheme(const Metadata& metadata);
void write_scheme(const Scheme& scheme, Metadata& metadata);

}  // namespace hf2q
