#include "text/grammar/matcher.h"

#include <algorithm>

#include "base/error.h"

namespace hf2q {

GrammarMatcher::GrammarMatcher(std::shared_ptr<SharedGrammar> grammar, size_t root)
    : grammar_(std::move(grammar)), position_(grammar_->start(root)) {}

GrammarMatcher::GrammarMatcher(const TokenIndex& index, Grammar grammar)
    : GrammarMatcher(std::make_shared<SharedGrammar>(index, std::move(grammar)), 0) {}

GrammarMatcher::GrammarMatcher(const GrammarMatcher& other)
    : grammar_(other.grammar_), position_(grammar_->fork(other.position_)) {}

std::unique_ptr<TokenConstraint> GrammarMatcher::clone() const {
  return std::make_unique<GrammarMatcher>(*this);
}

void GrammarMatcher::fill_mask(std::span<uint32_t> mask) {
  grammar_->fill_mask(position_, mask);
  if (std::all_of(mask.begin(), mask.end(), [](uint32_t word) { return word == 0; })) {
    throw InputError("the model's vocabulary has no token for what the grammar needs next");
  }
}

void GrammarMatcher::accept(Token token) {
  if (!try_accept(token)) throw InputError("the grammar does not allow token {} here", token);
}

bool GrammarMatcher::try_accept(Token token) {
  if (grammar_->advance(position_, token)) return true;
  return grammar_->index().is_stop(token) && is_complete();
}

bool GrammarMatcher::is_complete() const { return grammar_->is_complete(position_); }

bool GrammarMatcher::try_accept_text(std::string_view bytes) {
  return grammar_->advance(position_, bytes);
}

}  // namespace hf2q
