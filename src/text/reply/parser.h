// Turns a reply's tokens into reasoning, content and tool calls as they arrive. Every event holds
// valid UTF-8, and the joined events do not depend on where tokens begin and end. No input throws.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/token.h"

namespace hf2q {

struct ReplyEvent {
  enum class Kind {
    kReasoning,
    kContent,
    kCallBegin,      // `text` is the tool's name
    kCallArguments,  // the next piece of a JSON object
    kCallEnd,        // never comes for a call that was cut off
  };
  Kind kind = Kind::kContent;
  std::string text;

  bool operator==(const ReplyEvent&) const = default;
};

// Made by ReplyFormat.
class ReplyParser {
 public:
  virtual ~ReplyParser() = default;

  // Takes every token of the reply, the stop token too. Holds back what may yet become a marker, a
  // stop string or a character.
  virtual std::vector<ReplyEvent> push(Token token) = 0;

  // Call once, last, however the reply ended. Gives what was held back.
  virtual std::vector<ReplyEvent> finish() = 0;

  // The stop string that ended the content, if one has: cancel the generation. Later tokens give
  // no events. Stop strings do not count in reasoning or calls.
  virtual const std::optional<std::string>& stop_string() const = 0;

  // While this is on, a stop string that a token completes is ordinary content.
  virtual void ignore_stop_strings(bool /*is_on*/) {}

  virtual int reasoning_tokens() const = 0;
};

}  // namespace hf2q
