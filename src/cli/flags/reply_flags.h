// The flags that shape a reply, in `generate` and in `chat`. `serve` takes those for sampling.
#pragma once

#include <string>
#include <vector>

#include "chat/client.h"
#include "cli/command.h"
#include "loader/sampling_settings.h"

namespace hf2q {

struct ReplyFlags {
  // `options` with the choice of thinking. Throws a UsageError if that is contradictory.
  chat::ReplyOptions checked() const;

  std::string system;
  chat::ReplyOptions options;
  bool enable_thinking = false;
  bool no_thinking = false;
};

// The engine takes wider ranges than the HTTP API does.
enum class SamplingRanges { kEngine, kApi };

std::vector<Flag> sampling_flags(chat::ReplyOptions& options, SamplingRanges ranges);
SamplingSettings sampling_of(const chat::ReplyOptions& options);

// Those, and the rest.
std::vector<Flag> reply_flags(ReplyFlags& flags, SamplingRanges ranges);

// From the values of --prompt and --prompt-file, of which exactly one must be given. The file "-"
// is stdin.
std::string read_prompt(const std::string& prompt, const std::string& file);

// The positional PROMPT, which may be several words.
Flag words_flag(std::vector<std::string>& words);

// One message: all that is piped to stdin, and then the words. Absent if there are no words and
// stdin is a terminal. Throws a UsageError if the message is blank.
std::optional<std::string> read_message(const std::vector<std::string>& words);

}  // namespace hf2q
