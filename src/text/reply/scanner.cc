#include "text/reply/scanner.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "text/reply/marked_text.h"

namespace hf2q {
namespace {

bool contains(std::span<const Token> tokens, Token token) {
  return std::find(tokens.begin(), tokens.end(), token) != tokens.end();
}

StreamDecoder::Start decoder_start(const ReplyRules& rules) {
  const bool is_new = rules.first_phase != ReplyPhase::kContent && !rules.first_root;
  return is_new ? StreamDecoder::Start::kNewText : StreamDecoder::Start::kContinuation;
}

}  // namespace

ReplyScanner::ReplyScanner(const ReplyRules& rules)
    : rules_(rules), decoder_(rules.tokenizer(), decoder_start(rules)), phase_(rules.first_phase) {
  if (phase_ == ReplyPhase::kReasoning && rules.reasoning->padded) framing_ = {{"\n", SIZE_MAX}};
}

std::vector<ReplyScanner::Segment> ReplyScanner::push(Token token) {
  const Tokenizer& tokenizer = rules_.tokenizer();
  if (contains(tokenizer.stop_tokens(), token)) return {};
  if (!tokenizer.is_marker(token)) {
    held_ += decoder_.push(token);
  } else if (tokenizer.kind(token) != TokenKind::kControl ||
             contains(rules_.visible_controls, token)) {
    held_ += decoder_.finish();
    held_ += kMarkerBegin + decoder_.push(token) + kMarkerEnd;
  }
  const bool was_reasoning = phase_ == ReplyPhase::kReasoning;
  std::vector<Segment> segments = scan(false);
  if (was_reasoning && phase_ == ReplyPhase::kReasoning) ++reasoning_tokens_;
  return segments;
}

std::vector<ReplyScanner::Segment> ReplyScanner::finish() {
  held_ += decoder_.finish();
  return scan(true);
}

const std::vector<Trigger>& ReplyScanner::triggers() const {
  static const std::vector<Trigger> kNone;
  switch (phase_) {
    case ReplyPhase::kStart: return rules_.at_start;
    case ReplyPhase::kReasoning: return rules_.in_reasoning;
    case ReplyPhase::kAnswerStart: return rules_.at_answer_start;
    case ReplyPhase::kContent: return rules_.in_content;
    default: return kNone;
  }
}

std::vector<ReplyScanner::Segment> ReplyScanner::scan(bool is_last) {
  while (skip_framing(is_last)) {
    const bool at_start = phase_ == ReplyPhase::kStart || phase_ == ReplyPhase::kAnswerStart;
    if (!(at_start ? scan_start(is_last) : scan_text(is_last))) break;
  }
  if (is_last && phase_ == ReplyPhase::kContent) emit_blanks();
  return std::exchange(segments_, {});
}

bool ReplyScanner::skip_framing(bool is_last) {
  while (!framing_.empty()) {
    Framing& next = framing_.front();
    if (next.times > 0 && !next.text.empty() && held_.starts_with(next.text)) {
      held_.erase(0, next.text.size());
      --next.times;
    } else if (next.times > 0 && !is_last && !next.text.empty() && next.text.starts_with(held_)) {
      return false;
    } else {
      framing_.pop_front();
    }
  }
  return true;
}

bool ReplyScanner::scan_start(bool is_last) {
  const size_t start = std::min(held_.find_first_not_of(kWhiteSpace), held_.size());
  const std::string_view text = std::string_view(held_).substr(start);
  bool may_match = false;
  for (const Trigger& trigger : triggers()) {
    if (text.starts_with(trigger.text)) {
      held_.erase(0, start);
      fire(trigger);
      return true;
    }
    may_match = may_match || trigger.text.starts_with(text);
  }
  if (may_match && !is_last) return false;
  // The reply was cut inside a header, which is not the answer's text.
  if (is_last && rules_.has_messages()) held_.clear();
  phase_ = ReplyPhase::kContent;
  return true;
}

bool ReplyScanner::scan_text(bool is_last) {
  const Trigger* first = nullptr;
  size_t end = held_.size();
  size_t undecided = 0;
  for (const Trigger& trigger : triggers()) {
    if (const size_t at = held_.find(trigger.text); at < end) {
      first = &trigger;
      end = at;
    }
    if (!is_last) undecided = std::max(undecided, partial_match(held_, trigger.text));
  }
  emit(first ? end : end - undecided);
  if (first) fire(*first);
  return first != nullptr;
}

// What is held starts with the trigger.
void ReplyScanner::fire(const Trigger& trigger) {
  if (trigger.next != ReplyPhase::kCalls) held_.erase(0, trigger.text.size());
  if (trigger.next == phase_) return;
  phase_ = trigger.next;
  handed_over_ = held_;
  blanks_.clear();
  if (phase_ == ReplyPhase::kCalls || phase_ == ReplyPhase::kContent || !rules_.reasoning) return;

  const ReasoningSyntax& syntax = *rules_.reasoning;
  size_t line_ends = syntax.padded ? SIZE_MAX : 0;
  if (phase_ == ReplyPhase::kReasoning) {
    framing_ = {{trigger.text, SIZE_MAX}, {syntax.label, 1}};
  } else if (rules_.has_messages()) {
    framing_ = {{marked(rules_.tokenizer(), syntax.gap), 1}};
  } else if (rules_.has_format()) {
    line_ends = syntax.gap.size();  // any more belong to the format
  }
  framing_.push_back({"\n", line_ends});
}

// Gives out the first `size` bytes of what is held, but for the blanks at their end.
void ReplyScanner::emit(size_t size) {
  const std::string text = unmarked(std::string_view(held_).substr(0, size));
  held_.erase(0, size);
  std::string_view blank;
  if (phase_ == ReplyPhase::kReasoning && rules_.reasoning->padded) blank = "\n";
  if (phase_ == ReplyPhase::kContent && rules_.may_call()) blank = kWhiteSpace;
  const size_t solid = text.find_last_not_of(blank) + 1;
  if (solid > 0) segments_.push_back({phase_, std::exchange(blanks_, {}) + text.substr(0, solid)});
  blanks_ += text.substr(solid);
}

void ReplyScanner::emit_blanks() {
  if (!blanks_.empty()) segments_.push_back({phase_, std::exchange(blanks_, {})});
}

}  // namespace hf2q
