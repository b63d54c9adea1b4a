#include "cli/flags/reply_flags.h"

#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/strings.h"
#include "base/utf8.h"

namespace hf2q {

chat::ReplyOptions ReplyFlags::checked() const {
  if (enable_thinking && no_thinking) {
    throw UsageError("give either --enable-thinking or --no-thinking, not both");
  }
  chat::ReplyOptions result = options;
  if (enable_thinking || no_thinking) result.thinking = enable_thinking;
  return result;
}

std::vector<Flag> sampling_flags(chat::ReplyOptions& options, SamplingRanges ranges) {
  const bool api = ranges == SamplingRanges::kApi;
  return {
      {"--temperature", "0 is greedy; sampling defaults are the model's", &options.temperature, 0,
       api ? 2.0 : 1000.0},
      {"--top-p", "Keep the likeliest tokens up to this sum", &options.top_p, 0, 1},
      {"--top-k", "Keep this many tokens; 0 keeps all", &options.top_k},
      {"--min-p", "Drop tokens below this share of the likeliest", &options.min_p, 0, 1},
      {"--repetition-penalty", "Above 1 discourages tokens that have occurred",
       &options.repetition_penalty, api ? 0.01 : 0.001, api ? 10.0 : 1000.0},
      {"--seed", "A seed for sampling, to make a reply repeatable", &options.seed, 0, 0x1p53},
  };
}

SamplingSettings sampling_of(const chat::ReplyOptions& options) {
  return {.temperature = options.temperature,
          .top_k = options.top_k,
          .top_p = options.top_p,
          .min_p = options.min_p,
          .repetition_penalty = options.repetition_penalty,
          .seed = options.seed};
}

std::vector<Flag> reply_flags(ReplyFlags& flags, SamplingRanges ranges) {
  const std::vector<Flag> first = {
      {.names = "--system",
       .help = "A system message",
       .target = &flags.system,
       .may_be_empty = true},
      {"--max-tokens", "Stop after this many tokens", &flags.options.max_tokens,
       ranges == SamplingRanges::kApi ? 1.0 : 0.0},
  };
  return joined(joined(first, sampling_flags(flags.options, ranges)),
                {
                    {"--enable-thinking", "Ask the model to reason first", &flags.enable_thinking},
                    {"--no-thinking", "Ask it not to", &flags.no_thinking},
                });
}

std::string read_prompt(const std::string& prompt, const std::string& file) {
  if (prompt.empty() == file.empty()) throw UsageError("give either --prompt or --prompt-file");
  return file.empty() ? prompt : read_text_file(file == "-" ? "/dev/stdin" : file);
}

Flag words_flag(std::vector<std::string>& words) {
  return {"PROMPT", "The user's message; whatever is piped in comes before it", &words};
}

std::optional<std::string> read_message(const std::vector<std::string>& words) {
  const bool is_piped = isatty(STDIN_FILENO) == 0;
  if (words.empty() && !is_piped) return std::nullopt;
  const std::string typed = join(words, " ");
  if (valid_utf8_prefix(typed) < typed.size()) throw InputError("PROMPT is not UTF-8");
  std::string piped = is_piped ? read_text_file("/dev/stdin") : "";
  if (trim(piped).empty()) piped.clear();
  if (piped.empty() && trim(typed).empty()) {
    throw UsageError("there is no message: give a PROMPT or --prompt-file, or pipe one in");
  }
  if (!piped.empty() && !typed.empty()) piped += piped.ends_with('\n') ? "\n" : "\n\n";
  return piped + typed;
}

}  // namespace hf2q
