#include "text/reply/rules.h"

#include <algorithm>
#include <set>

#include "base/json.h"
#include "text/conversation.h"
#include "text/reply/grammars.h"
#include "text/reply/marked_text.h"

namespace hf2q {
namespace {

using Choice = ToolChoice::Kind;
using Part = ChatError::Part;

// No syntax has a way to escape these in a name.
bool is_writable(std::string_view name) {
  return !name.empty() && std::none_of(name.begin(), name.end(), [](unsigned char byte) {
    return byte <= ' ' || std::string_view("\"\\<>{}").find(byte) != std::string_view::npos;
  });
}

// Leaves only the tools that may be called.
void choose_tools(ReplyRules& rules) {
  std::set<std::string> names;
  for (const Tool& tool : rules.tools) {
    if (!is_writable(tool.name)) {
      throw ChatError(
          Part::kTools,
          fmt::format("the tool name {} is empty, or has white space or one of \"\\<>{{}}",
                      json_quote(tool.name)));
    }
    if (!names.insert(tool.name).second) {
      throw ChatError(Part::kTools, fmt::format("two tools are named {}", json_quote(tool.name)));
    }
  }
  if (rules.tool_choice.kind == Choice::kNamed) {
    const std::string& name = rules.tool_choice.name;
    if (!names.contains(name)) {
      throw ChatError(Part::kToolChoice,
                      fmt::format("tool_choice names {}, which is not a tool", json_quote(name)));
    }
    std::erase_if(rules.tools, [&](const Tool& tool) { return tool.name != name; });
    rules.tool_choice.parallel = false;
  }
  if (rules.forces_call() && names.empty()) {
    throw ChatError(Part::kToolChoice, "tool_choice requires a call, but there are no tools");
  }
}

void show_controls(ReplyRules& rules, std::string_view syntax) {
  for (const Token token : markers_in(rules.tokenizer(), syntax)) {
    rules.visible_controls.push_back(token);
  }
}

void add_reasoning_triggers(ReplyRules& rules) {
  const ReasoningSyntax& syntax = *rules.reasoning;
  show_controls(rules, fmt::format("{} {}", syntax.open, syntax.close));
  const std::string open = marked(rules.tokenizer(), syntax.open);
  const std::string close = marked(rules.tokenizer(), syntax.close);
  rules.at_start.push_back({open, ReplyPhase::kReasoning});
  rules.in_reasoning.push_back({close, ReplyPhase::kAnswerStart});
  if (rules.is_bound()) rules.in_reasoning.back().follow = syntax.gap;
  if (open == syntax.open || close == syntax.close) return;

  // As tokens they are text only where a grammar takes them as that: in a format or a call.
  rules.in_reasoning.push_back({open, ReplyPhase::kReasoning});
  if (rules.has_format()) return;
  rules.in_content.push_back({open, ReplyPhase::kReasoning});
  rules.in_content.push_back({close, ReplyPhase::kContent});
}

// Where the opener alone would be a guess, a call is known by its whole head, up to a tool's name.
std::vector<Trigger> call_heads(const ReplyRules& rules,
                                std::initializer_list<std::string_view> opens) {
  const CallSyntax& syntax = *rules.calls;
  std::vector<Trigger> heads;
  for (const std::string_view open : opens) {
    if (open.empty()) continue;
    const std::string lead =
        marked(rules.tokenizer(), fmt::format("{}{}", syntax.block_open, open));
    for (const Tool& tool : rules.tools) {
      heads.push_back({lead + tool.name + std::string(syntax.name_close), ReplyPhase::kCalls,
                       std::string(syntax.gap)});
    }
  }
  return heads;
}

void add_call_triggers(ReplyRules& rules) {
  const CallSyntax& syntax = *rules.calls;
  const std::string lead = fmt::format("{}{}", syntax.block_open, syntax.call_open);
  show_controls(rules, fmt::format("{} {} {} {} {} {}", lead, syntax.tags.open, syntax.tags.close,
                                   syntax.call_close, syntax.block_close, kGemmaQuote));
  const std::vector<Trigger> heads = call_heads(rules, {syntax.call_open, syntax.other_call_open});
  if (syntax.opener.empty() || rules.has_format()) {
    rules.at_answer_start = heads;
  } else {
    if (rules.takes_bare_call()) rules.at_answer_start = call_heads(rules, {syntax.bare_open});
    rules.in_content.push_back({marked(rules.tokenizer(), syntax.opener), ReplyPhase::kCalls,
                                lead.substr(syntax.opener.size())});
  }
  std::ranges::copy(rules.at_answer_start, std::back_inserter(rules.at_start));
  if (!syntax.opener.empty()) {
    rules.in_reasoning.insert(rules.in_reasoning.end(), heads.begin(), heads.end());
  }
}

}  // namespace

const std::vector<std::string>& ReplyFormat::relaxed() const { return rules_->relaxed; }

size_t ReplyFormat::memory_bytes() const {
  return rules_->grammar ? rules_->grammar->memory_bytes() : 0;
}

void ReplyFormat::cancel() const {
  if (rules_->grammar) rules_->grammar->cancel();
}

ReplyFormat make_reply_format(const TokenIndex& index, ReplyOptions options) {
  auto rules = std::make_shared<ReplyRules>(ReplyRules{std::move(options), &index});
  choose_tools(*rules);
  if (rules->reasoning) add_reasoning_triggers(*rules);
  if (rules->may_call()) {
    add_call_triggers(*rules);
  } else if (!rules->tools.empty()) {
    const std::vector<Token> markers = markers_in(index.tokenizer(), rules->calls->opener);
    if (!markers.empty()) rules->banned = markers.front();
  }
  add_grammars(*rules);
  return ReplyFormat(std::move(rules));
}

}  // namespace hf2q
