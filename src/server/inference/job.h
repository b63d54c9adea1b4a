// The one internal request. Every protocol reads its own format into a Job, and is then told of the
// Reply as it grows.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/generator.h"
#include "server/inference/line_limits.h"
#include "text/reply/format.h"

namespace hf2q::server {

struct ReplyJob {
  std::vector<std::vector<Token>> prompts;
  std::string prompt_field;              // what an error calls them
  std::optional<int> max_prompt_tokens;  // a longer prompt is to lose its start
  int choices_per_prompt = 1;
  GenerationRequest options;          // the same for every choice; has no prompt and no constraint
  std::optional<ReplyFormat> format;  // absent for a model with no tokenizer
  std::vector<std::string> stop_strings;
  LineLimits line_limits;
  bool ignore_eos = false;
  bool stream = false;
  bool stream_usage = false;  // where the protocol leaves it out unless asked
};

// How what the model gets differs from what a client sent. A route tells the client of it.
struct InputChanges {
  size_t truncated_tokens = 0;
  size_t summarized_tokens = 0;
  std::vector<std::string> unread;           // the fields that the model does not see
  std::vector<std::string> relaxed_schemas;  // what is not enforced of the tools' schemas
  std::vector<std::string> windowed;         // the indices of inputs that are read in windows
};

// A run of a reply that is all of one kind.
struct Block {
  enum class Kind { kReasoning, kText, kCall };
  Kind kind = Kind::kText;
  std::string text;  // for a call, its arguments
  std::string tool_name;
  std::string call_id;
  bool cut_off = false;  // a call whose arguments never ended
};

enum class Ending { kEndOfTurn, kStopString, kCalls, kLength };

// A prompt counts once, however many choices share it.
struct Usage {
  int prompt_tokens = 0;
  int cached_tokens = 0;  // among those of the prompt
  int completion_tokens = 0;
  int reasoning_tokens = 0;  // among those of the completion
};

struct Choice {
  // The text of every block of that kind.
  std::string joined(Block::Kind kind) const {
    std::string text;
    for (const Block& block : blocks) {
      if (block.kind == kind) text += block.text;
    }
    return text;
  }

  // The tokens after the first `sent`, which then count as sent.
  std::span<const ScoredToken> tokens_since(size_t& sent) const {
    return std::span(tokens).subspan(std::exchange(sent, tokens.size()));
  }

  int index = 0;  // the choices of one prompt are adjacent
  std::vector<Block> blocks;
  std::vector<ScoredToken> prompt_scores;  // from the second token on, if they were asked for
  std::vector<ScoredToken> tokens;         // without the token that ended the turn
  std::optional<Ending> ending;            // absent while it goes on
  std::optional<std::string> stop_string;
  Usage usage;  // its own, from when its observer has heard of its end
};

struct Reply {
  std::vector<Choice> choices;
  Usage usage;  // only the prompt's tokens are known before the end
  // Each is the longest of any choice.
  double seconds_to_first_token = 0;
  double prefill_seconds = 0;
  double decode_seconds = 0;
};

}  // namespace hf2q::server
