// Follows a reply through its phases. The parser and the constraint each run one, so they always
// agree on where reasoning ends and where a call begins.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "text/reply/rules.h"
#include "text/tokenizer/decoder.h"

namespace hf2q {

class ReplyScanner {
 public:
  // Text without the markers and white space that frame it. That of calls is as the model wrote it.
  struct Segment {
    ReplyPhase phase;  // kReasoning, kContent or kCalls
    std::string text;
  };

  // `rules` must outlive the scanner.
  explicit ReplyScanner(const ReplyRules& rules);

  std::vector<Segment> push(Token token);
  std::vector<Segment> finish();

  ReplyPhase phase() const { return phase_; }
  int reasoning_tokens() const { return reasoning_tokens_; }

  // The triggers that count now, and the marked text that may be the start of one.
  const std::vector<Trigger>& triggers() const;
  std::string_view held() const { return held_; }

  // The marked text that the last trigger passed on: what followed it, and for a call, itself too.
  const std::string& handed_over() const { return handed_over_; }

 private:
  struct Framing {
    std::string text;
    size_t times;  // at most
  };

  std::vector<Segment> scan(bool is_last);

  // Each returns whether to carry on with what is held.
  bool skip_framing(bool is_last);
  bool scan_start(bool is_last);
  bool scan_text(bool is_last);

  void fire(const Trigger& trigger);
  void emit(size_t size);
  void emit_blanks();

  const ReplyRules& rules_;
  StreamDecoder decoder_;
  ReplyPhase phase_;
  std::deque<Framing> framing_;  // to drop, in this order, at the start of the phase
  std::string blanks_;           // white space that is framing if a trigger comes next
  std::string held_;
  std::string handed_over_;
  std::vector<Segment> segments_;
  int reasoning_tokens_ = 0;
};

}  // namespace hf2q
