#include "server/inference/choice_builder.h"

#include <algorithm>
#include <utility>

#include "server/ids.h"

namespace hf2q::server {
namespace {

class TokenIdParser final : public ReplyParser {
 public:
  std::vector<ReplyEvent> push(Token token) override { return {{.text = spell_token_id(token)}}; }
  std::vector<ReplyEvent> finish() override { return {}; }
  const std::optional<std::string>& stop_string() const override { return never_; }
  int reasoning_tokens() const override { return 0; }

 private:
  std::optional<std::string> never_;
};

}  // namespace

std::string spell_token_id(Token token) { return ' ' + std::to_string(token); }

ChoiceBuilder::ChoiceBuilder(const ReplyJob& job, Choice& choice, ChoiceObserver& observer)
    : job_(job),
      choice_(choice),
      observer_(observer),
      parser_(job.format ? job.format->make_parser(job.stop_strings)
                         : std::make_unique<TokenIdParser>()),
      lines_(job.line_limits) {}

void ChoiceBuilder::add(ScoredToken token) {
  if (has_stopped()) return;
  ++tokens_;
  const Token id = token.token;
  const std::vector<Token>& stops = job_.options.stop_tokens;
  if (std::find(stops.begin(), stops.end(), id) != stops.end()) return;
  choice_.tokens.push_back(std::move(token));
  parser_->ignore_stop_strings(tokens_ <= job_.options.min_tokens);
  apply(parser_->push(id));
}

void ChoiceBuilder::finish(FinishReason reason) {
  apply(parser_->finish());
  choice_.stop_string = parser_->stop_string();
  choice_.ending = ending(reason);
  end_block();
  observer_.on_choice_end(choice_);
}

void ChoiceBuilder::apply(const std::vector<ReplyEvent>& events) {
  using enum ReplyEvent::Kind;
  for (const ReplyEvent& event : events) {
    switch (event.kind) {
      case kReasoning: append(Block::Kind::kReasoning, event.text); break;
      case kContent: append(Block::Kind::kText, lines_.admit(event.text)); break;
      case kCallArguments: append(Block::Kind::kCall, event.text); break;
      case kCallBegin:
        begin_block({.kind = Block::Kind::kCall,
                     .tool_name = event.text,
                     .call_id = make_id("call_"),
                     .cut_off = true});
        break;
      case kCallEnd:
        choice_.blocks.back().cut_off = false;
        end_block();
        break;
    }
  }
}

void ChoiceBuilder::append(Block::Kind kind, std::string_view text) {
  if (text.empty()) return;
  if (!block_is_open_ || choice_.blocks.back().kind != kind) begin_block({.kind = kind});
  choice_.blocks.back().text += text;
  observer_.on_text(choice_, text);
}

void ChoiceBuilder::begin_block(Block block) {
  end_block();
  choice_.blocks.push_back(std::move(block));
  block_is_open_ = true;
  observer_.on_block_begin(choice_);
}

void ChoiceBuilder::end_block() {
  if (std::exchange(block_is_open_, false)) observer_.on_block_end(choice_);
}

Ending ChoiceBuilder::ending(FinishReason reason) const {
  if (lines_.has_ended()) return Ending::kLength;
  bool has_calls = false;
  for (const Block& block : choice_.blocks) {
    if (block.cut_off) return Ending::kLength;
    has_calls |= block.kind == Block::Kind::kCall;
  }
  if (reason == FinishReason::kLength && !choice_.stop_string) return Ending::kLength;
  if (has_calls) return Ending::kCalls;
  return choice_.stop_string ? Ending::kStopString : Ending::kEndOfTurn;
}

}  // namespace hf2q::server
