#include "text/grammar/shared_grammar.h"

#include <algorithm>

#include "text/grammar/masker.h"

namespace hf2q {
namespace {

constexpr size_t kMiB = size_t{1} << 20;

// For what replies must remember, such as their keys so far, and for the states of one mask.
constexpr size_t kKeptRoom = 8 * kMiB;
constexpr size_t kGrowthRoom = 24 * kMiB;

// The pool looks at its size only now and then.
constexpr size_t kOvershoot = 2 * kMiB;

}  // namespace

struct SharedGrammar::Walker {
  Walker(const TokenIndex& index, RulePool rules) : pool(std::move(rules)), masker(index, pool) {}

  RulePool pool;
  Masker masker;
};

SharedGrammar::SharedGrammar(const TokenIndex& index, Grammar grammar)
    : index_(index),
      kept_limit_(grammar.pool.memory_bytes() * 5 / 4 + kKeptRoom),
      growth_limit_(grammar.pool.memory_bytes() + kGrowthRoom),
      roots_(std::move(grammar.roots)) {
  install(std::make_unique<Walker>(index, std::move(grammar.pool)));
}

SharedGrammar::~SharedGrammar() = default;

void SharedGrammar::note_size(size_t more_bytes) {
  const size_t bytes = walker_->pool.memory_bytes() + walker_->masker.memory_bytes() + more_bytes;
  peak_bytes_ = std::max<size_t>(peak_bytes_, bytes);
}

void SharedGrammar::check_wanted() const {
  if (is_masking_ && is_cancelled_) throw Error("the reply is no longer wanted");
}

void SharedGrammar::check_size(size_t bytes, size_t limit) const {
  check_wanted();
  if (bytes > limit) {
    throw GrammarTooLarge("the grammar is too large or too ambiguous: it needs more than {} MiB",
                          limit / kMiB);
  }
}

void SharedGrammar::install(std::unique_ptr<Walker> walker) {
  walker_ = std::move(walker);
  kept_bytes_ = walker_->pool.memory_bytes();
  note_size();
  walker_->pool.watch([this](size_t bytes) { check_size(bytes, kept_limit_ + growth_limit_); });
}

// Counting and remembering make new states without end, so what is in use moves to a new pool.
void SharedGrammar::drop_old_states() {
  std::vector<Position> positions;
  std::vector<Rule> rules = roots_;
  for (const std::weak_ptr<Rule>& weak : positions_) {
    if (const Position position = weak.lock()) {
      positions.push_back(position);
      rules.push_back(*position);
    }
  }
  RulePool pool;
  pool.watch([this](size_t bytes) { check_size(bytes, kept_limit_); });
  rules = walker_->pool.extract(rules, pool);
  note_size(pool.memory_bytes());
  std::copy_n(rules.begin(), roots_.size(), roots_.begin());
  for (size_t i = 0; i < positions.size(); ++i) *positions[i] = rules[roots_.size() + i];
  install(std::make_unique<Walker>(index_, std::move(pool)));
}

// The caller holds the lock. A task reads positions and roots anew each time that it is run.
void SharedGrammar::run(const std::function<void()>& task) {
  const auto attempt = [&](bool starts_afresh) {
    if (starts_afresh) drop_old_states();
    is_spoilt_ = true;
    walker_->pool.start_task();
    task();
    note_size();
    is_spoilt_ = false;
  };
  const size_t grown = walker_->pool.memory_bytes() - kept_bytes_;
  const bool starts_afresh = is_spoilt_ || grown > growth_limit_ * 3 / 4;
  try {
    attempt(starts_afresh);
  } catch (const GrammarTooLarge&) {
    if (starts_afresh || grown < kOvershoot) throw;
    attempt(true);  // it was old states that took the room
  }
}

SharedGrammar::Position SharedGrammar::add_position(Rule state) {
  std::erase_if(positions_, [](const std::weak_ptr<Rule>& weak) { return weak.expired(); });
  Position position = std::make_shared<Rule>(state);
  positions_.push_back(position);
  return position;
}

SharedGrammar::Position SharedGrammar::start(size_t root) {
  const std::lock_guard lock(mutex_);
  return add_position(roots_.at(root));
}

SharedGrammar::Position SharedGrammar::fork(const Position& position) {
  const std::lock_guard lock(mutex_);
  return add_position(*position);
}

bool SharedGrammar::matches(size_t root, std::string_view text) {
  const Position position = start(root);
  return advance(position, text) && is_complete(position);
}

bool SharedGrammar::advance(const Position& position, Token token) {
  const std::lock_guard lock(mutex_);
  is_masking_ = false;
  Rule next = Rule::kNothing;
  run([&] { next = index_.after(walker_->pool, *position, token); });
  if (next == Rule::kNothing) return false;
  *position = next;
  return true;
}

bool SharedGrammar::advance(const Position& position, std::string_view bytes) {
  // In pieces, so that old states can be dropped on the way.
  constexpr size_t kPiece = 1024;
  const std::lock_guard lock(mutex_);
  is_masking_ = false;
  const Position next = add_position(*position);
  for (size_t at = 0; at < bytes.size() && *next != Rule::kNothing; at += kPiece) {
    run([&] { *next = walker_->pool.after(*next, bytes.substr(at, kPiece)); });
  }
  if (*next == Rule::kNothing) return false;
  *position = *next;
  return true;
}

bool SharedGrammar::is_complete(const Position& position) {
  const std::lock_guard lock(mutex_);
  return walker_->pool.matches_empty(*position);
}

void SharedGrammar::fill_mask(const Position& position, std::span<uint32_t> mask) {
  const std::lock_guard lock(mutex_);
  is_masking_ = true;
  check_wanted();
  run([&] {
    const std::vector<uint32_t>& allowed = walker_->masker.mask(*position);
    const size_t words = std::min(mask.size(), allowed.size());
    std::fill(std::copy_n(allowed.begin(), words, mask.begin()), mask.end(), 0);
  });
}

}  // namespace hf2q
