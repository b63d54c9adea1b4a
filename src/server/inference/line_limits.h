// Ends a completion of code at a line, for editors that want one block of it, and soon.
#pragma once

#include <optional>
#include <string_view>

#include "base/stopwatch.h"

namespace hf2q::server {

struct LineLimits {
  int min_indent = 0;                 // a later line with fewer leading blanks ends the reply
  std::optional<double> max_seconds;  // since the first text; after that, the next line break does
};

class LineWatch {
 public:
  explicit LineWatch(const LineLimits& limits) : limits_(limits) {}

  // The start of the reply's next text that is within the limits.
  std::string_view admit(std::string_view text) {
    if (!since_first_) since_first_.emplace();
    size_t size = 0;
    for (; size < text.size() && !has_ended_; ++size) {
      const char next = text[size];
      if (indent_ && (next == ' ' || next == '\t')) {
        ++*indent_;
        continue;
      }
      has_ended_ = indent_ && *indent_ < limits_.min_indent;
      if (has_ended_) break;
      indent_ = next == '\n' ? std::optional(0) : std::nullopt;
      has_ended_ = indent_ && limits_.max_seconds && since_first_->seconds() > *limits_.max_seconds;
    }
    return text.substr(0, size);
  }

  bool has_ended() const { return has_ended_; }

 private:
  LineLimits limits_;
  std::optional<Stopwatch> since_first_;
  std::optional<int> indent_;  // while a line after the first has had only blanks
  bool has_ended_ = false;
};

}  // namespace hf2q::server
