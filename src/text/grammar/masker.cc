#include "text/grammar/masker.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "text/grammar/builder.h"

namespace hf2q {
namespace {

constexpr size_t kRowsKept = 4096;  // a kilobyte each
constexpr size_t kMasksKept = 64;
constexpr size_t kPlainStepsKept = 8192;
constexpr size_t kNodesWorthSaving = 1000;
constexpr size_t kMaxPlainStates = 1024;

const Grammar& plain_character() {
  static const Grammar grammar = [] {
    GrammarBuilder builder;
    return builder.finish(builder.character(TokenIndex::plain_characters()));
  }();
  return grammar;
}

}  // namespace

Masker::Masker(const TokenIndex& index, RulePool& pool)
    : index_(index),
      pool_(pool),
      plain_(plain_character()),
      rows_(1),
      row_at_depth_(index.trie_depth() + 1) {}

size_t Masker::memory_bytes() const {
  constexpr size_t kPlainStepBytes = 128;
  return rows_.capacity() * sizeof(rows_.front()) + plain_steps_.size() * kPlainStepBytes +
         (saved_masks_.size() + 1) * index_.mask_words() * sizeof(uint32_t);
}

const std::vector<uint32_t>& Masker::mask(Rule exact_state) {
  const Rule state = pool_.within_horizon(exact_state, static_cast<uint32_t>(index_.trie_depth()));
  if (const auto saved = saved_masks_.find(state); saved != saved_masks_.end())
    return saved->second;

  // The steps of a key by itself are the same wherever it stands, so they are mostly known.
  std::optional<int> run;
  for (const Rule key : pool_.open_keys(state)) {
    if (!run && plain_run(key) == TokenIndex::kLongestPlain) run = TokenIndex::kLongestPlain;
  }
  if (!run) run = plain_run(state);
  mask_ = index_.plain_mask(run.value_or(0));
  unsure_.clear();
  size_t visited = walk(index_.other_trie(), state);
  if (!run) visited += walk(index_.plain_trie(), state);
  for (const Token token : unsure_) {
    if (index_.after(pool_, exact_state, token) != Rule::kNothing) {
      allow_token(mask_, token);
    }
  }
  mask_.back() &= (uint32_t{1} << (index_.tokenizer().size() % 32)) - 1;
  if (pool_.matches_empty(state)) {
    for (const Token token : index_.tokenizer().stop_tokens()) allow_token(mask_, token);
  }

  if (visited >= kNodesWorthSaving && unsure_.empty()) {
    if (saved_masks_.size() == kMasksKept) saved_masks_.clear();
    saved_masks_.emplace(state, mask_);
  }
  return mask_;
}

// The walk's path is known down to `depth`.
inline uint32_t Masker::row_of(Rule state, size_t depth) {
  const auto at = static_cast<size_t>(state);
  if (at < row_of_state_.size() && row_of_state_[at] != 0) return row_of_state_[at];
  if (rows_.size() >= kRowsKept) drop_rows_but(depth);
  return add_row(state);
}

uint32_t Masker::add_row(Rule state) {
  std::array<Rule, 256>& row = rows_.emplace_back();
  for (const RulePool::Edge& edge : pool_.edges(state)) {
    for (int base = 0; base < 256; base += 64) {
      for (uint64_t bits = (edge.bytes >> base & ByteSet(~0ULL)).to_ullong(); bits;
           bits &= bits - 1) {
        row[base + std::countr_zero(bits)] = edge.next;
      }
    }
  }
  row_of_state_.resize(pool_.size());
  return row_of_state_[static_cast<size_t>(state)] = static_cast<uint32_t>(rows_.size() - 1);
}

// Keeps only the rows of the walk's path down to `depth`.
void Masker::drop_rows_but(size_t depth) {
  std::vector<std::array<Rule, 256>> path;
  for (size_t i = 0; i <= depth; ++i) path.push_back(rows_[row_at_depth_[i]]);
  rows_.resize(1);
  rows_.insert(rows_.end(), path.begin(), path.end());
  std::iota(row_at_depth_.begin(), row_at_depth_.end(), 1);
  row_of_state_.clear();
}

// Returns the number of nodes visited.
size_t Masker::walk(std::span<const TokenIndex::TrieNode> trie, Rule state) {
  size_t visited = 0;
  row_at_depth_[0] = row_of(state, 0);
  for (size_t at = 0; at < trie.size(); ++visited) {
    const TokenIndex::TrieNode& node = trie[at];
    const Rule next = rows_[row_at_depth_[node.depth]][node.byte];
    if (next == Rule::kNothing) {
      at = node.end;
      continue;
    }
    if (next == Rule::kUnsure) {
      for (; at < node.end; ++at) {
        if (trie[at].token < index_.tokenizer().size()) unsure_.push_back(trie[at].token);
      }
      continue;
    }
    allow_token(mask_, node.token);
    if (++at < node.end) row_at_depth_[node.depth + 1] = row_of(next, node.depth);
  }
  return visited;
}

// The length n such that the state takes every run of up to n plain characters and no longer one
// that a plain token could hold. Nothing if it takes some runs of a length and not others.
std::optional<int> Masker::plain_run(Rule state) {
  std::vector<Rule> states = {state};
  std::vector<Rule> next;
  for (int length = 0; length < TokenIndex::kLongestPlain; ++length) {
    bool takes_all = true;
    bool takes_none = true;
    next.clear();
    for (const Rule reached : states) {
      const PlainStep& step = plain_step(reached);
      takes_all &= step.takes_all;
      takes_none &= step.takes_none;
      next.insert(next.end(), step.next.begin(), step.next.end());
    }
    if (takes_none) return length;
    std::sort(next.begin(), next.end());
    next.erase(std::unique(next.begin(), next.end()), next.end());
    if (!takes_all || next.size() > kMaxPlainStates) return std::nullopt;
    if (next == states) break;
    states.swap(next);
  }
  return TokenIndex::kLongestPlain;
}

const Masker::PlainStep& Masker::plain_step(Rule state) {
  if (plain_steps_.size() == kPlainStepsKept) plain_steps_.clear();
  const auto [entry, is_new] = plain_steps_.try_emplace(state);
  if (is_new) follow(plain_.roots.front(), state, entry->second);
  return entry->second;
}

// Feeds the state every way to finish `character`, a rule of `plain_`.
void Masker::follow(Rule character, Rule state, PlainStep& step) {
  if (character == Rule::kEmpty) {
    if (step.next.empty() || step.next.back() != state) step.next.push_back(state);
    return;
  }
  for (const RulePool::Edge& wanted : plain_.pool.edges(character)) {
    ByteSet refused = wanted.bytes;
    for (const RulePool::Edge& edge : pool_.edges(state)) {
      if ((edge.bytes & wanted.bytes).none()) continue;
      refused &= ~edge.bytes;
      step.takes_none = false;
      step.takes_all &= edge.next != Rule::kUnsure;
      if (step.takes_all) follow(wanted.next, edge.next, step);
    }
    if (refused.any()) step.takes_all = false;
  }
}

}  // namespace hf2q
