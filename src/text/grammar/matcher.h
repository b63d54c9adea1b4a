// Holds one reply to a grammar. Every token that the mask allows leads to a text that can still be
// completed, and stop tokens are allowed exactly where the text is complete.
#pragma once

#include <memory>
#include <string_view>

#include "text/grammar/shared_grammar.h"
#include "text/token_constraint.h"

namespace hf2q {

class GrammarMatcher final : public TokenConstraint {
 public:
  // Starts at one of the grammar's roots.
  GrammarMatcher(std::shared_ptr<SharedGrammar> grammar, size_t root);

  // With a grammar of its own, from its first root. `index` must outlive the matcher.
  GrammarMatcher(const TokenIndex& index, Grammar grammar);

  GrammarMatcher(const GrammarMatcher& other);
  GrammarMatcher(GrammarMatcher&&) = default;
  GrammarMatcher& operator=(GrammarMatcher&&) = default;

  std::unique_ptr<TokenConstraint> clone() const override;
  bool restricts() const override { return true; }
  void fill_mask(std::span<uint32_t> mask) override;

  // A token that the mask rules out is an InputError.
  void accept(Token token) override;

  // These move on and return true, or return false and change nothing.
  bool try_accept(Token token);
  bool try_accept_text(std::string_view bytes);

  // Whether the reply may end here.
  bool is_complete() const;

 private:
  std::shared_ptr<SharedGrammar> grammar_;
  SharedGrammar::Position position_;
};

}  // namespace hf2q
