// All that the parsers and constraints of one request share. Only the grammar changes once it is
// made, and that has its own lock.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "text/conversation.h"
#include "text/grammar/shared_grammar.h"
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
  const AnswerSyntax* answer = nullptr;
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

// What a tagged parameter may hold, taken from the rules that constrain it, so that reading and
// writing cannot differ on what a schema means.
struct ParameterTypes {
  size_t name_root;
  size_t json_root;  // its values that are not strings
  bool has_strings;
  bool has_others;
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

  std::shared_ptr<SharedGrammar> grammar;  // null if there is no format, tool or header

  // If the answer is bound, or has a header: from the first token, and after another message.
  std::optional<size_t> first_root;
  std::optional<size_t> answer_root;
  std::optional<size_t> calls_root;  // from the first byte of a call's trigger

  // For each tool, where only the schema tells a value's type.
  std::vector<std::vector<ParameterTypes>> parameters;

  std::vector<std::string> relaxed;  // see ReplyFormat

  bool has_format() const { return output.kind != OutputFormat::Kind::kText; }
  bool takes_bare_call() const {
    return calls->bare_form && !has_format() && tool_choice.kind == ToolChoice::Kind::kAuto;
  }
  bool may_call() const { return !tools.empty() && tool_choice.kind != ToolChoice::Kind::kNone; }
  bool has_messages() const { return answer && !answer->is_optional; }
  bool may_remark() const { return may_call() && !is_bound() && !answer->remark_open.empty(); }
  bool forces_call() const {
    return tool_choice.kind == ToolChoice::Kind::kRequired ||
           tool_choice.kind == ToolChoice::Kind::kNamed;
  }

  // Whether a grammar holds the answer from its first token.
  bool is_bound() const { return has_format() || forces_call(); }
};

// Compiles the grammars. `index` must outlive the result. Throws a ChatError.
std::shared_ptr<const ReplyRules> make_reply_rules(const TokenIndex& index, ReplyOptions options);

}  // namespace hf2q
