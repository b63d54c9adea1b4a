// What the user sees. Answers go to stdout, and all else to stderr. No text that passes through
// here can drive a terminal: it may break lines and indent, and other controls show as escapes.
#pragma once

#include <string_view>

namespace hf2q::chat {

// A line on stderr.
void tell(std::string_view text);

// The same, dimmed.
void remark(std::string_view text);

// Prints one reply as it comes, its reasoning dimmed.
class ReplyPrinter {
 public:
  void reasoning(std::string_view text);
  void answer(std::string_view text);

  // Ends the answer's line, even if the answer is empty.
  void finish();

  // For a reply that failed: ends only a line that has begun.
  void break_off();

 private:
  void end_reasoning();

  bool in_reasoning_ = false;
  bool has_answered_ = false;
};

}  // namespace hf2q::chat
