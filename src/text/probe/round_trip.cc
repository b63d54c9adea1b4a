#include "text/probe/round_trip.h"

#include <nlohmann/json.hpp>

#include "base/json.h"
#include "text/grammar/matcher.h"
#include "text/reply/call_reader.h"
#include "text/reply/marked_text.h"

namespace hf2q {

RoundTrip::RoundTrip(const TokenIndex& index, const CallSyntax& syntax,
                     const std::vector<Tool>& tools) {
  try {
    rules_ = make_reply_rules(index, {.calls = &syntax, .tools = tools});
  } catch (const ChatError&) {
    rules_.reset();
  }
}

bool RoundTrip::gives(std::string_view text, const std::vector<ToolCall>& calls) const {
  if (!rules_) return false;
  const Tokenizer& tokenizer = rules_->tokenizer();
  GrammarMatcher matcher(rules_->grammar, rules_->calls_root.value());
  if (!try_accept_marked(matcher, tokenizer, marked(tokenizer, text)) || !matcher.is_complete()) {
    return false;
  }
  std::vector<ReplyEvent> events;
  CallReader(*rules_).read(text, events);
  auto expected = calls.begin();
  std::string arguments;
  for (const auto& [kind, piece] : events) {
    if (expected == calls.end()) return false;
    if (kind == ReplyEvent::Kind::kCallBegin && piece != expected->name) return false;
    if (kind == ReplyEvent::Kind::kCallArguments) arguments += piece;
    if (kind != ReplyEvent::Kind::kCallEnd) continue;
    if (Json::parse(arguments, nullptr, false) != Json::parse(expected->arguments)) return false;
    arguments.clear();
    ++expected;
  }
  return expected == calls.end();
}

}  // namespace hf2q
