// Applies each of a reply's grammars in its own phase, and leaves the rest of the reply free.
#include <algorithm>
#include <bitset>
#include <deque>

#include "base/error.h"
#include "text/grammar/builder.h"
#include "text/grammar/matcher.h"
#include "text/reply/format.h"
#include "text/reply/marked_text.h"
#include "text/reply/scanner.h"

namespace hf2q {
namespace {

void set_bit(std::span<uint32_t> mask, Token token, bool value) {
  const uint32_t bit = uint32_t{1} << (token % 32);
  if (static_cast<size_t>(token / 32) >= mask.size()) return;
  mask[token / 32] = value ? mask[token / 32] | bit : mask[token / 32] & ~bit;
}

class ReplyConstraint final : public TokenConstraint {
 public:
  explicit ReplyConstraint(std::shared_ptr<const ReplyRules> rules)
      : rules_(std::move(rules)), scanner_(*rules_) {
    if (scanner_.phase() != ReplyPhase::kReasoning) switch_to(rules_->first_root);
    enforce_budget();
  }

  std::unique_ptr<TokenConstraint> clone() const override {
    return std::make_unique<ReplyConstraint>(*this);
  }

  bool restricts() const override {
    return root_ || !forced_.empty() || rules_->banned || owes_answer() ||
           !unfinished_triggers().empty();
  }

  void fill_mask(std::span<uint32_t> mask) override {
    if (root_) return matcher().fill_mask(mask);
    std::fill(mask.begin(), mask.end(), 0);
    if (!forced_.empty()) return set_bit(mask, forced_.front(), true);

    const Tokenizer& tokenizer = rules_->tokenizer();
    const size_t words = std::min<size_t>(tokenizer.size() / 32, mask.size());
    std::fill_n(mask.begin(), words, ~uint32_t{0});
    if (words < mask.size()) mask[words] = (uint32_t{1} << (tokenizer.size() % 32)) - 1;
    if (rules_->banned) set_bit(mask, *rules_->banned, false);
    if (owes_answer()) {
      for (const Token stop : tokenizer.stop_tokens()) set_bit(mask, stop, false);
    }
    ban_overshoots(mask);
  }

  void accept(Token token) override {
    if (root_ && !try_open_with(token)) matcher().accept(token);
    if (!forced_.empty()) forced_.pop_front();
    const ReplyPhase before = scanner_.phase();
    scanner_.push(token);
    const ReplyPhase now = scanner_.phase();
    // Of an answer that is free, a grammar holds only the header.
    if (now == ReplyPhase::kReasoning || (now == ReplyPhase::kContent && !rules_->is_bound())) {
      if (now != ReplyPhase::kReasoning) forced_.clear();
      switch_to(std::nullopt);
    } else if (now != before && !root_) {
      forced_.clear();
      if (now == ReplyPhase::kCalls) {
        switch_to(rules_->calls_root);
      } else if (before == ReplyPhase::kReasoning || now == ReplyPhase::kAnswerStart) {
        switch_to(rules_->answer_root);
      }
    }
    enforce_budget();
  }

 private:
  struct Unfinished {
    std::string_view rest;
    std::string_view follow;
  };

  void switch_to(std::optional<size_t> root) {
    root_ = root;
    matcher_.reset();
  }

  // Made on first use, which is in `fill_mask`, where slow work belongs.
  GrammarMatcher& matcher() {
    if (!matcher_) {
      matcher_.emplace(rules_->grammar, *root_);
      if (!try_accept_marked(*matcher_, rules_->tokenizer(), scanner_.handed_over())) {
        throw InputError("the model began a call or an answer in a way that its grammar rules out");
      }
    }
    return *matcher_;
  }

  // At the start of an answer, a marker that can open a call does so, even where the format could
  // take it as text: that is how the scanner reads it.
  bool try_open_with(Token token) {
    const ReplyPhase phase = scanner_.phase();
    return (phase == ReplyPhase::kStart || phase == ReplyPhase::kAnswerStart) &&
           rules_->tokenizer().is_marker(token) && matcher().try_accept_text(marker_bytes(token));
  }

  bool owes_answer() const {
    return scanner_.phase() == ReplyPhase::kReasoning && rules_->is_bound();
  }

  void enforce_budget() {
    if (scanner_.phase() == ReplyPhase::kReasoning && forced_.empty() && rules_->reasoning_budget &&
        scanner_.reasoning_tokens() >= *rules_->reasoning_budget) {
      const std::vector<Token> close = rules_->tokenizer().encode(rules_->reasoning->close);
      forced_.assign(close.begin(), close.end());
    }
  }

  // The triggers that hand over to a grammar, and that one ordinary token could now complete.
  std::vector<Unfinished> unfinished_triggers() const {
    std::vector<Unfinished> unfinished;
    for (const Trigger& trigger : scanner_.triggers()) {
      const size_t seen = trigger.follow ? partial_match(scanner_.held(), trigger.text) : 0;
      const std::string_view rest = std::string_view(trigger.text).substr(seen);
      if (seen > 0 && rest.find(kMarkerBegin) == rest.npos) {
        unfinished.push_back({rest, *trigger.follow});
      }
    }
    return unfinished;
  }

  // A token can complete a trigger and run on, into text that the grammar has had no say in.
  void ban_overshoots(std::span<uint32_t> mask) const {
    const std::vector<Unfinished> unfinished = unfinished_triggers();
    if (unfinished.empty()) return;
    std::bitset<256> first_bytes;
    for (const Unfinished& one : unfinished) first_bytes.set(static_cast<uint8_t>(one.rest[0]));
    const Tokenizer& tokenizer = rules_->tokenizer();
    for (Token token = 0; token < tokenizer.size(); ++token) {
      const std::string_view piece = tokenizer.piece(token);
      if (piece.empty() || !first_bytes[static_cast<uint8_t>(piece[0])]) continue;
      for (const auto& [rest, follow] : unfinished) {
        if (piece.starts_with(rest) && !follow.starts_with(piece.substr(rest.size()))) {
          set_bit(mask, token, false);
        }
      }
    }
  }

  std::shared_ptr<const ReplyRules> rules_;
  ReplyScanner scanner_;
  std::optional<size_t> root_;  // of the grammar that is in force now
  std::optional<GrammarMatcher> matcher_;
  std::deque<Token> forced_;  // the rest of the marker that closes reasoning
};

}  // namespace

std::shared_ptr<TokenConstraint> ReplyFormat::make_constraint() const {
  const bool is_free =
      !rules_->grammar && !rules_->banned && !(rules_->reasoning && rules_->reasoning_budget);
  return is_free ? nullptr : std::make_shared<ReplyConstraint>(rules_);
}

}  // namespace hf2q
