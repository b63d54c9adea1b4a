// How a tokenizer prepares text for merging: everything about it but its tokens.
#pragma once

#include <optional>
#include <span>
#include <string>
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
  bool whole_words = false;                // what a file means by these names, unless it says
  bool add_bos = false;
};

// Where two rows split alike, we write the first that fits.
std::span<const SplitRule> split_rules();
const SplitRule& split_rule_named(std::string_view name);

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

struct UnigramRules {
  std::string char_map;           // see char_map.h; may be empty
  bool collapses_spaces = false;  // white space becomes one space between words, and none outside
};

struct Scheme {
  std::optional<WordPieceRules> word_piece;  // if present, nothing is merged
  std::optional<UnigramRules> unigram;       // likewise
  const SplitRule* split = nullptr;          // null for SentencePiece, which merges whole stretches
  SpacePrefix space_prefix = SpacePrefix::kNever;
  bool nfc = false;
  bool whole_words = false;  // a word that is a token is taken without merging
  bool by_scores = false;    // the file orders merges by token scores, and has no list of them

  bool is_byte_level() const { return split != nullptr; }
  bool is_bpe() const { return !word_piece && !unigram; }
  bool is_sentence_piece_bpe() const { return is_bpe() && !is_byte_level(); }
};

// A boolean key that a file may lack.
bool flag_in(const Metadata& metadata, const char* key, bool fallback);

Scheme read_scheme(const Metadata& metadata);
void write_scheme(const Scheme& scheme, Metadata& metadata);

}  // namespace hf2q
