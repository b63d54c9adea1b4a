// Finds the tokens that are cut out of a text before merging: leftmost first, then longest.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "text/prompt.h"
#include "text/tokenizer/vocabulary.h"

namespace hf2q {

// tokenizer.json's settings for an added token. Numbered as in our GGUF key.
enum AddedTokenFlag {
  kStripLeft = 1,   // takes the blanks before it
  kStripRight = 2,  // and after it
  kSingleWord = 4,  // counts only between words
  kSecondPass = 8,  // "normalized": looked for in the text that the others leave
};

class AddedTokens {
 public:
  // A stretch of the text, which is either one added token or has none.
  struct Span {
    size_t begin = 0;
    size_t end = 0;
    std::optional<Token> token;
  };

  struct Scope {
    bool control_tokens = true;
    std::span<const Prompt::Range> plain;  // no marker may overlap these
  };

  AddedTokens(const Metadata& metadata, const Vocabulary& vocabulary);

  std::optional<Token> find(std::string_view text) const;
  std::vector<Span> split(std::string_view text, const Scope& scope) const;

 private:
  struct Entry {
    std::string text;
    Token token;
    int flags;
    bool is_control;
    bool is_marker;
  };

  struct Pass {
    std::vector<Entry> entries;  // sorted by text
    std::array<bool, 256> first_bytes{};

    const Entry* longest_at(std::string_view text, Span within, size_t at, const Scope&) const;
    void split(std::string_view text, Span within, const Scope&, std::vector<Span>& out) const;
  };

  std::array<Pass, 2> passes_;
};

}  // namespace hf2q
