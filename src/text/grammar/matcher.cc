#include "text/grammar/matcher.h"

#include <algorithm>

#include "base/error.h"
#include "text/grammar/masker.h"

namespace hf2q {

// A pool, and the state that the reply has reached in it.
struct GrammarMatcher::Walker {
  Walker(const TokenIndex& index, Grammar grammar)
      : index(index),
        pool(std::move(grammar.pool)),
        state(grammar.root),
        size_at_start(pool.size()),
        masker(index, pool) {}

  const TokenIndex& index;
  RulePool pool;
  Rule state;
  size_t size_at_start;
  Masker masker;
};

GrammarMatcher::GrammarMatcher(const TokenIndex& index, Grammar grammar)
    : walker_(std::make_unique<Walker>(index, std::move(grammar))) {}

GrammarMatcher::~GrammarMatcher() = default;

void GrammarMatcher::fill_mask(std::span<uint32_t> mask) {
  walker_->pool.start_task();
  const std::vector<uint32_t>& allowed = walker_->masker.mask(walker_->state);
  if (std::all_of(allowed.begin(), allowed.end(), [](uint32_t word) { return word == 0; })) {
    throw InputError("the model's vocabulary has no token for what the grammar needs next");
  }
  const size_t words = std::min(mask.size(), allowed.size());
  std::fill(std::copy_n(allowed.begin(), words, mask.begin()), mask.end(), 0);
}

void GrammarMatcher::accept(Token token) {
  if (!try_accept(token)) throw InputError("the grammar does not allow token {} here", token);
}

bool GrammarMatcher::try_accept(Token token) {
  const std::string bytes = walker_->index.bytes_of(token);
  if (!bytes.empty() && try_accept_text(bytes)) return true;
  return walker_->index.is_stop(token) && is_complete();
}

bool GrammarMatcher::is_complete() const { return walker_->pool.matches_empty(walker_->state); }

bool GrammarMatcher::try_accept_text(std::string_view bytes) {
  walker_->pool.start_task();
  const Rule next = walker_->pool.after(walker_->state, bytes);
  if (next == Rule::kNothing) return false;
  walker_->state = next;

  // Counting makes new states without end, so a long reply moves to a fresh pool now and then.
  constexpr size_t kStatesKept = 100'000;
  if (walker_->pool.size() > 2 * walker_->size_at_start + kStatesKept) {
    Grammar rest;
    rest.root = walker_->pool.extract(next, rest.pool);
    walker_ = std::make_unique<Walker>(walker_->index, std::move(rest));
  }
  return true;
}

}  // namespace hf2q
