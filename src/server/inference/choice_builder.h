// From one choice's tokens to its blocks. Streamed and whole replies both come from here, which is
// why they always agree.
#pragma once

#include <memory>
#include <string_view>

#include "server/inference/job.h"

namespace hf2q::server {

// Hears of a choice as it grows. The block in question is always its last; blocks never overlap.
class ChoiceObserver {
 public:
  virtual ~ChoiceObserver() = default;

  virtual void on_block_begin(const Choice& /*choice*/) {}
  virtual void on_text(const Choice& /*choice*/, std::string_view /*text*/) {}
  virtual void on_block_end(const Choice& /*choice*/) {}
  virtual void on_choice_end(const Choice& /*choice*/) {}
};

class ChoiceBuilder {
 public:
  // All three must outlive this.
  ChoiceBuilder(const ReplyJob& job, Choice& choice, ChoiceObserver& observer);

  // Tokens after it has stopped are dropped, and not counted.
  void add(ScoredToken token);
  void finish(FinishReason reason);

  // At a stop string, or at a limit on lines.
  bool has_stopped() const { return parser_->stop_string() || lines_.has_ended(); }
  int tokens() const { return tokens_; }
  int reasoning_tokens() const { return parser_->reasoning_tokens(); }

 private:
  void apply(const std::vector<ReplyEvent>& events);
  void append(Block::Kind kind, std::string_view text);
  void begin_block(Block block);
  void end_block();
  Ending ending(FinishReason reason) const;

  const ReplyJob& job_;
  Choice& choice_;
  ChoiceObserver& observer_;
  std::unique_ptr<ReplyParser> parser_;
  LineWatch lines_;
  bool block_is_open_ = false;
  int tokens_ = 0;
};

// A token of a model with no tokenizer, as text: " 17".
std::string spell_token_id(Token token);

}  // namespace hf2q::server
