// A vocabulary, arranged for computing masks. Build one for each model (it takes tens of
// milliseconds) and share it between threads.
//
// Most tokens are plain: a few whole characters that end no string and start no escape or tag.
// Inside a string these are allowed wholesale, and only the others are tried one by one.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "text/grammar/char_set.h"
#include "text/grammar/rule_pool.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q {

class TokenIndex {
 public:
  // Tries are stored in depth-first order, so a walk only ever moves forward.
  struct TrieNode {
    uint32_t end;  // the first node that is not below this one
    Token token;   // that ends here, or else the size of the vocabulary
    uint16_t depth;
    uint8_t byte;
  };

  static constexpr int kLongestPlain = 32;  // characters
  static const CharSet& plain_characters();

  // `tokenizer` must outlive the index.
  explicit TokenIndex(const Tokenizer& tokenizer);

  const Tokenizer& tokenizer() const { return *tokenizer_; }

  // Masks have one bit more than there are tokens, for trie nodes where no token ends.
  size_t mask_words() const { return tokenizer_->size() / 32 + 1; }

  // The plain tokens of at most so many characters.
  const std::vector<uint32_t>& plain_mask(int characters) const { return plain_masks_[characters]; }

  std::span<const TrieNode> plain_trie() const { return plain_trie_; }
  std::span<const TrieNode> other_trie() const { return other_trie_; }
  size_t trie_depth() const { return trie_depth_; }

  // What a grammar may see of a token: nothing, if no grammar can take it. A marker is its
  // `marker_bytes`, and also its text unless it is a control token.
  std::vector<std::string> spellings(Token token) const;

  // What is left of `state` after any spelling of the token.
  Rule after(RulePool& pool, Rule state, Token token) const;

  bool is_stop(Token token) const;

 private:
  const Tokenizer* tokenizer_;
  std::vector<std::vector<uint32_t>> plain_masks_;
  std::vector<TrieNode> plain_trie_;
  std::vector<TrieNode> other_trie_;
  size_t trie_depth_ = 0;
};

inline void allow_token(std::span<uint32_t> mask, uint32_t token) {
  mask[token / 32] |= uint32_t{1} << (token % 32);
}

}  // namespace hf2q
