// All that the parsers and constraints of one request share. It never changes once made.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "text/conversation.h"
#include "text/grammar/grammar.h"
#include "text/grammar/token_index.h"
#include "text/reply/format.h"
#include "text/reply/syntax.h"

namespace hf2q {

enum class ReplyPhase {
  kStart,  // reasoning may yet open
  kReasoning,
  kAnswerStart,  // only white space so far
  kContent,
  kCalls,  // to the end of the reply
};

struct ReplyOptions {
  ReplyPhase first_phase = ReplyPhase::kContent;  // as the prompt leaves it
  const ReasoningSyntax* reasoning = nullptr;
  std::optional<int> reasoning_budget;
  const CallSyntax* calls = nullptr;
  std::vector<Tool> tools;
  ToolChoice tool_choice;
  OutputFormat output;
};

// Text that moves a reply to another phase, or that is dropped if the phase is the same.
struct Trigger {
  std::string text;  // marked: see marked_text.h
  ReplyPhase next = ReplyPhase::kContent;
  std::optional<std::string> follow;  // where a grammar takes over: what it is sure to allow next
};

struct ReplyRules : ReplyOptions {
  const TokenIndex* index = nullptr;
  const Tokenizer& tokenizer() const { return index->tokenizer(); }

  std::vector<Trigger> at_start;
  std::vector<Trigger> in_reasoning;
  std::vector<Trigger> at_answer_start;
  std::vector<Trigger> in_content;

  std::vector<Token> visible_controls;  // those of the syntaxes; other control tokens have no text
  std::optional<Token> banned;          // the one that opens a call, when none is allowed

  // If the answer is bound by a format or a forced call: from the first token, and after reasoning.
  std::optional<Grammar> first_grammar;
  std::optional<Grammar> answer_grammar;
  std::optional<Grammar> calls_grammar;  // from the first byte of a call's trigger

  std::vector<std::string> relaxed;  // see ReplyFormat

  bool has_format() const { return output.kind != OutputFormat::Kind::kText; }
  bool may_call() const { return !tools.empty() && tool_choice.kind != ToolChoice::Kind::kNone; }
};

// Compiles the grammars. `index` must outlive the result. Throws a ChatError.
ReplyFormat make_reply_format(const TokenIndex& index, ReplyOptions options);

}  // namespace hf2q
