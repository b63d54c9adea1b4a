#include "chat/turn.h"

#include "base/log.h"
#include "base/option.h"
#include "base/stopwatch.h"
#include "base/strings.h"
#include "chat/screen.h"

namespace hf2q::chat {
namespace {

// As in "read 52 tokens (40 cached) at 310.0/s, wrote 9 at 41.5/s, 0.3 s", or what is known of it.
std::string footer(const Outcome& outcome, double seconds) {
  const auto at = [](std::optional<double> rate) {
    return rate > 0 ? fmt::format(" at {:.1f}/s", *rate) : "";
  };
  std::vector<std::string> parts;
  if (outcome.prompt_tokens) {
    const std::string cached =
        outcome.cached_tokens ? fmt::format(" ({} cached)", *outcome.cached_tokens) : "";
    parts.push_back(fmt::format("read {} tokens{}{}", *outcome.prompt_tokens, cached,
                                at(outcome.prefill_rate)));
  }
  if (outcome.reply_tokens) {
    parts.push_back(fmt::format("wrote {}{}", *outcome.reply_tokens, at(outcome.decode_rate)));
  }
  parts.push_back(fmt::format("{:.1f} s", seconds));
  return join(parts, ", ");
}

void warn_if_cut(const Outcome& outcome, const ReplyOptions& options) {
  if (outcome.finish_reason == "content_filter") log::warning("the server's filter cut the reply");
  if (outcome.finish_reason != "length") return;
  if (options.max_tokens && outcome.reply_tokens.value_or(INT64_MAX) >= *options.max_tokens) {
    log::warning("the reply was cut off by {} {}", Option::kMaxTokens, *options.max_tokens);
  } else {
    log::warning("the reply was cut off at the end of the context, or by the server's own limit");
  }
}

}  // namespace

Turn take_turn(Client& client, const std::string& model, const std::vector<Message>& messages,
               const ReplyOptions& options) {
  Turn turn;
  ReplyPrinter printer;
  const Stopwatch stopwatch;
  std::optional<double> first_delta;
  double last_delta = 0;
  try {
    turn.outcome = client.complete(model, messages, options, [&](const Delta& delta) {
      last_delta = stopwatch.seconds();
      if (!first_delta) first_delta = last_delta;
      if (delta.kind == Delta::Kind::kReasoning) return printer.reasoning(delta.text);
      printer.answer(delta.text);
      turn.answer += delta.text;
    });
  } catch (const Interrupted&) {
    turn.stopped = true;
  } catch (const Error&) {
    printer.break_off();
    throw;
  }
  printer.finish();
  if (turn.stopped) return turn;

  Outcome& outcome = turn.outcome;
  for (const Call& call : outcome.calls) {
    const std::string text = fmt::format("{}({})", call.name, call.arguments);
    tell("tool call, not run: " + text);
    turn.answer += (turn.answer.empty() ? "" : "\n") + text;
  }
  // A reply that arrives in one burst says nothing of the model's speed.
  constexpr double kMinTimedSeconds = 0.05;
  const double decoding = last_delta - first_delta.value_or(0);
  if (!outcome.decode_rate && outcome.reply_tokens > 1 && decoding > kMinTimedSeconds) {
    outcome.decode_rate = static_cast<double>(*outcome.reply_tokens - 1) / decoding;
  }
  warn_if_cut(outcome, options);
  remark(footer(outcome, stopwatch.seconds()));
  return turn;
}

}  // namespace hf2q::chat
