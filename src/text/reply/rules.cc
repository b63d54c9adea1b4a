#include "text/reply/rules.h"

#include <algorithm>
#include <set>

#include "base/json.h"
#include "base/strings.h"
#include "text/conversation.h"
#include "text/reply/grammars.h"
#include "text/reply/marked_text.h"
#include "text/reply/pattern.h"

namespace hf2q {
namespace {

using Choice = ToolChoice::Kind;
using Part = ChatError::Part;

// No syntax has a way to escape what ends a name.
void check_writable(std::string_view name, const CallSyntax& syntax) {
  const std::string ends = name_ends(syntax);
  const auto is_control = [](unsigned char byte) { return byte < ' '; };
  if (name.empty() || name.find_first_of(ends) != name.npos ||
      std::ranges::any_of(name, is_control)) {
    throw ChatError(Part::kTools,
                    fmt::format("the tool name {} is empty, or has white space or one of {}",
                                json_quote(name), trim(ends)));
  }
}

// Leaves only the tools that may be called.
void choose_tools(ReplyRules& rules) {
  std::set<std::string> names;
  for (const Tool& tool : rules.tools) {
    check_writable(tool.name, *rules.calls);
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
  show_controls(rules, fmt::format("{} {} {}", syntax.open, syntax.close, syntax.gap));
  const std::string open = marked(rules.tokenizer(), syntax.open);
  const std::string close = marked(rules.tokenizer(), syntax.close);
  rules.at_start.push_back({open, ReplyPhase::kReasoning});
  rules.in_reasoning.push_back({close, ReplyPhase::kAnswerStart});
  if (rules.is_bound() || rules.has_messages()) rules.in_reasoning.back().follow = syntax.gap;
  if (open == syntax.open || close == syntax.close || rules.has_messages()) return;

  // As tokens they are text only where a grammar takes them as that: in a format or a call.
  rules.in_reasoning.push_back({open, ReplyPhase::kReasoning});
  if (rules.has_format()) return;
  rules.in_content.push_back({open, ReplyPhase::kReasoning});
  rules.in_content.push_back({close, ReplyPhase::kContent});
}

// The white space before it is skipped at the start of an answer.
std::string header_text(const ReplyRules& rules, std::string_view header) {
  header.remove_prefix(std::min(header.find_first_not_of(kWhiteSpace), header.size()));
  return marked(rules.tokenizer(), header);
}

void add_answer_triggers(ReplyRules& rules) {
  const AnswerSyntax& syntax = *rules.answer;
  if (syntax.is_optional && rules.has_format()) return;
  show_controls(rules, fmt::format("{} {} {}", syntax.open, syntax.remark_open, syntax.close));
  rules.at_answer_start.push_back({header_text(rules, syntax.open), ReplyPhase::kContent});
  if (rules.may_remark()) {
    rules.at_answer_start.push_back({header_text(rules, syntax.remark_open), ReplyPhase::kContent});
  }
  const bool shares_close = syntax.close.empty() && rules.reasoning && !rules.has_format();
  const std::string close =
      marked(rules.tokenizer(), shares_close ? rules.reasoning->close : syntax.close);
  if (close.empty()) return;
  rules.in_content.push_back(syntax.is_optional ? Trigger{close, ReplyPhase::kContent}
                                                : Trigger{close, ReplyPhase::kAnswerStart, ""});
}

// Where the opener alone would be a guess, a call is known by its whole head, or as far as an id.
std::vector<Trigger> call_heads(const ReplyRules& rules, const std::vector<CallForm>& forms) {
  std::vector<Trigger> heads;
  for (const CallForm& form : forms) {
    const std::string pattern = header_text(rules, form.open + form.head);
    for (const Tool& tool : rules.tools) {
      const std::string head(first_literal(replace_all(pattern, kNameSlot, tool.name)));
      const size_t size = head.find_last_not_of(kWhiteSpace) + 1;
      if (!heads.empty() && heads.back().text == head.substr(0, size)) continue;
      heads.push_back({head.substr(0, size), ReplyPhase::kCalls, head.substr(size)});
    }
  }
  return heads;
}

// Where a header names its recipient, a tool can be mistaken for the user.
void check_distinct(const ReplyRules& rules, const std::vector<Trigger>& heads) {
  for (const Trigger& head : heads) {
    for (const std::vector<Trigger>* others : {&rules.at_start, &rules.at_answer_start}) {
      for (const Trigger& other : *others) {
        if (!head.text.starts_with(other.text)) continue;
        throw ChatError(Part::kTools,
                        fmt::format("a tool needs another name, since {} does not start a call in "
                                    "this model's replies",
                                    json_quote(unmarked(other.text))));
      }
    }
  }
}

void show_call_controls(ReplyRules& rules) {
  const CallSyntax& syntax = *rules.calls;
  const ParameterTags& tags = syntax.tags;
  for (const CallForm& form : forms_of(syntax))
    show_controls(rules, form.open + form.head + form.close);
  show_controls(rules,
                join({syntax.between.value_or(""), tags.open, tags.key_close, tags.string_flag,
                      tags.json_flag, tags.close, tags.end, std::string(kGemmaQuote)},
                     " "));
}

void add_call_triggers(ReplyRules& rules) {
  const CallSyntax& syntax = *rules.calls;
  show_call_controls(rules);
  const std::vector<Trigger> heads = call_heads(rules, forms_of(syntax));
  const auto add = [](std::vector<Trigger>& triggers, const std::vector<Trigger>& more) {
    triggers.insert(triggers.end(), more.begin(), more.end());
  };
  check_distinct(rules, heads);
  if (syntax.opener.empty() || rules.has_format()) {
    add(rules.at_answer_start, heads);
  } else {
    if (rules.takes_bare_call()) add(rules.at_answer_start, call_heads(rules, {*syntax.bare_form}));
    const std::string_view follow = first_literal(syntax.form.open).substr(syntax.opener.size());
    for (const std::string& opener : {syntax.opener, syntax.other_opener}) {
      if (opener.empty()) continue;
      rules.in_content.push_back(
          {marked(rules.tokenizer(), opener), ReplyPhase::kCalls, std::string(follow)});
    }
  }
  if (!syntax.opener.empty()) add(rules.in_reasoning, heads);
}

}  // namespace

const std::vector<std::string>& ReplyFormat::relaxed() const { return rules_->relaxed; }

size_t ReplyFormat::memory_bytes() const {
  return rules_->grammar ? rules_->grammar->memory_bytes() : 0;
}

void ReplyFormat::cancel() const {
  if (rules_->grammar) rules_->grammar->cancel();
}

std::shared_ptr<const ReplyRules> make_reply_rules(const TokenIndex& index, ReplyOptions options) {
  auto rules = std::make_shared<ReplyRules>(ReplyRules{std::move(options), &index});
  choose_tools(*rules);
  if (rules->reasoning) add_reasoning_triggers(*rules);
  if (rules->answer) add_answer_triggers(*rules);
  if (rules->output.kind == OutputFormat::Kind::kStructuralTag) {
    show_controls(*rules, rules->output.source);
  }
  if (rules->may_call()) {
    add_call_triggers(*rules);
  } else if (!rules->tools.empty()) {
    const std::vector<Token> markers = markers_in(index.tokenizer(), rules->calls->opener);
    if (!markers.empty()) rules->banned = markers.front();
  }
  std::ranges::copy(rules->at_answer_start, std::back_inserter(rules->at_start));
  add_grammars(*rules);
  return rules;
}

}  // namespace hf2q
