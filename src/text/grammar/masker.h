// Finds the tokens that can follow a parser state, by walking the vocabulary's tries through an
// automaton that is built as the walk goes. A refused byte skips every token below it.
#pragma once

#include <array>
#include <optional>
#include <unordered_map>
#include <vector>

#include "text/grammar/grammar.h"
#include "text/grammar/token_index.h"

namespace hf2q {

class Masker {
 public:
  // Both must outlive the masker.
  Masker(const TokenIndex& index, RulePool& pool);

  // Of its tables, which keep only so many entries.
  size_t memory_bytes() const;

  // Stop tokens are included where the state is complete. Valid until the next call.
  const std::vector<uint32_t>& mask(Rule state);

 private:
  // What one plain character does to a state.
  struct PlainStep {
    bool takes_all = true;
    bool takes_none = true;
    std::vector<Rule> next;  // complete only if it takes all
  };

  uint32_t row_of(Rule state, size_t depth);
  uint32_t add_row(Rule state);
  void drop_rows_but(size_t depth);
  size_t walk(std::span<const TokenIndex::TrieNode> trie, Rule state);

  std::optional<int> plain_run(Rule state);
  const PlainStep& plain_step(Rule state);
  void follow(Rule character, Rule state, PlainStep& step);

  const TokenIndex& index_;
  RulePool& pool_;
  Grammar plain_;  // one plain character

  std::vector<uint32_t> row_of_state_;  // 0 for none yet
  std::vector<std::array<Rule, 256>> rows_;
  std::unordered_map<Rule, PlainStep> plain_steps_;
  std::unordered_map<Rule, std::vector<uint32_t>> saved_masks_;
  std::vector<uint32_t> mask_;
  std::vector<uint32_t> row_at_depth_;
  std::vector<Token> unsure_;  // tokens that the automaton cannot decide
};

}  // namespace hf2q
