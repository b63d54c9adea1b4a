#include "text/chat/tool_turns.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "text/jinja/print.h"
#include "text/reply/pattern.h"

namespace hf2q {
namespace {

using jinja::Text;

constexpr std::string_view kToolsIntroduction = "You can call these tools:\n\n";
// It names no tag but the call's: told of <tool_response>, SmolLM2 writes its calls in that.
constexpr std::string_view kToolsInstruction =
    "\nOnce you have its result, use it to answer the user. If no tool is needed, just answer.";

void append_pattern(Text& text, std::string_view pattern, const ToolCall& call, int index) {
  while (!pattern.empty()) {
    const std::string_view literal = first_literal(pattern);
    if (!literal.empty()) {
      text.append(literal);
    } else if (pattern.starts_with(kIndexSlot)) {
      text.append(std::to_string(index));
    } else {
      text.append(pattern.starts_with(kNameSlot) ? call.name : call.id, true);
    }
    pattern.remove_prefix(std::max<size_t>(literal.size(), 1));
  }
}

// Calls that a template cannot write are in JSON or in Python.
void append_arguments(Text& text, const ToolCall& call, const CallSyntax& syntax) {
  const jinja::Value arguments = call_arguments(call);
  if (syntax.arguments == CallSyntax::Arguments::kJson)
    return text.append(jinja::to_json(arguments));
  std::string_view separator;
  for (const auto& [key, value] : arguments.as_dict().entries()) {
    text.append(std::exchange(separator, ", "));
    text.append(key.as_text());
    text.append("=");
    const bool is_constant = !value.is_given() || value.is(jinja::Value::Kind::kBoolean);
    text.append(is_constant ? jinja::to_repr(value) : jinja::to_json(value));
  }
  text.append(")");
}

// Without the reasoning that led to its call, SmolLM3 often answers a result with the same call.
void write_reasoning_as_text(std::vector<Turn>& turns, const ReasoningSyntax& syntax) {
  const std::string_view padding = syntax.padded ? "\n" : "";
  for (Turn& turn : turns) {
    if (turn.calls.empty() || turn.reasoning.value_or("").empty()) continue;
    Text text(fmt::format("{}{}{}", syntax.open, syntax.label, padding));
    text.append(*turn.reasoning, true);
    text.append(fmt::format("{}{}{}", padding, syntax.close, syntax.gap));
    text.append(turn.content);
    turn.content = std::move(text);
  }
}

void write_calls_as_text(std::vector<Turn>& turns, const CallSyntax& syntax) {
  std::map<std::string, std::string> tool_of_call;
  int index = 0;
  for (Turn& turn : turns) {
    const auto tool = tool_of_call.find(turn.call_id);
    if (turn.role == ChatRole::kTool && tool != tool_of_call.end()) turn.name = tool->second;
    const std::vector<ToolCall> calls = std::exchange(turn.calls, {});
    if (!calls.empty() && turn.content.size() > 0 && !turn.content.bytes().ends_with('\n')) {
      turn.content.append("\n");
    }
    for (const ToolCall& call : calls) {
      const std::string& lead = &call == &calls.front() ? syntax.form.open : syntax.between.value();
      append_pattern(turn.content, lead + syntax.form.head, call, index);
      append_arguments(turn.content, call, syntax);
      if (&call == &calls.back()) append_pattern(turn.content, syntax.form.close, call, index);
      tool_of_call[call.id] = call.name;
      ++index;
    }
  }
}

// Neighbouring results share a message.
void add_result_as_text(std::vector<Turn>& turns, const Turn& result, bool follows_result) {
  if (!follows_result) turns.push_back({ChatRole::kUser});
  Text& text = turns.back().content;
  text.append(follows_result ? "\n<tool_response>\n" : "<tool_response>\n");
  text.append(result.content);
  text.append("\n</tool_response>");
}

std::vector<Turn> with_results_as_text(std::vector<Turn> turns) {
  std::vector<Turn> fitted;
  bool follows_result = false;
  for (Turn& turn : turns) {
    const bool is_result = turn.role == ChatRole::kTool;
    if (is_result) {
      add_result_as_text(fitted, turn, follows_result);
    } else {
      fitted.push_back(std::move(turn));
    }
    follows_result = is_result;
  }
  return fitted;
}

// `group` is a turn, and then the results of its calls.
const ToolCall* first_unanswered(const std::vector<Turn>& group) {
  const std::vector<ToolCall>& calls = group.front().calls;
  return group.size() <= calls.size() ? &calls[group.size() - 1] : nullptr;
}

// Templates look for a result directly after its call, and drop or refuse any other. So one that
// came late moves up, and one whose call has been trimmed away becomes a user's text.
std::vector<Turn> with_results_after_calls(std::vector<Turn> turns) {
  std::vector<std::vector<Turn>> groups;
  std::map<std::string, size_t> group_of_call;
  bool follows_orphan = false;
  for (Turn& turn : turns) {
    const bool extends_orphans = std::exchange(follows_orphan, false);
    if (turn.role != ChatRole::kTool) {
      for (const ToolCall& call : turn.calls) group_of_call[call.id] = groups.size();
      groups.emplace_back().push_back(std::move(turn));
    } else if (const auto own = group_of_call.find(turn.call_id); own != group_of_call.end()) {
      groups[own->second].push_back(std::move(turn));
    } else if (const ToolCall* next = groups.empty() ? nullptr : first_unanswered(groups.back())) {
      turn.call_id = next->id;  // some clients make up an id, or send none
      groups.back().push_back(std::move(turn));
    } else {
      add_result_as_text(extends_orphans ? groups.back() : groups.emplace_back(), turn,
                         extends_orphans);
      follows_orphan = true;
    }
  }
  turns.clear();
  for (std::vector<Turn>& group : groups) std::ranges::move(group, std::back_inserter(turns));
  return turns;
}

bool is_nine_characters(std::string_view id) {
  const auto is_alphanumeric = [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte); };
  return id.size() == 9 && std::ranges::all_of(id, is_alphanumeric);
}

// An id comes from its call's place in the conversation, so a longer one keeps the cached prompt.
void rewrite_ids(std::vector<Turn>& turns, CallSyntax::Ids ids) {
  if (ids == CallSyntax::Ids::kAny) return;
  std::map<std::string, std::string> new_id;
  int index = 0;
  for (Turn& turn : turns) {
    for (ToolCall& call : turn.calls) {
      const bool is_fit = ids == CallSyntax::Ids::kNineCharacters && is_nine_characters(call.id);
      std::string& id = new_id[call.id];
      call.id = id = is_fit ? call.id : numbered_call_id(ids, call.name, index);
      ++index;
    }
    if (turn.role == ChatRole::kTool) turn.call_id = new_id[turn.call_id];
  }
}

std::vector<Turn> with_text_before_calls(std::vector<Turn> turns) {
  std::vector<Turn> fitted;
  for (Turn& turn : turns) {
    if (!turn.calls.empty() && turn.content.size() > 0) {
      fitted.push_back({ChatRole::kAssistant, std::exchange(turn.content, {}),
                        std::exchange(turn.reasoning, {})});
    }
    fitted.push_back(std::move(turn));
  }
  return fitted;
}

// Turns each run of results into call, result, call, result.
std::vector<Turn> with_single_calls(std::vector<Turn> turns) {
  std::vector<Turn> result;
  for (auto next = turns.begin(); next != turns.end();) {
    Turn turn = std::move(*next++);
    if (turn.calls.size() < 2) {
      result.push_back(std::move(turn));
      continue;
    }
    const auto end = std::find_if(next, turns.end(),
                                  [](const Turn& other) { return other.role != ChatRole::kTool; });
    for (const ToolCall& call : std::exchange(turn.calls, {})) {
      turn.calls = {call};
      result.push_back(std::exchange(turn, {ChatRole::kAssistant}));
      const auto answer =
          std::find_if(next, end, [&](const Turn& other) { return other.call_id == call.id; });
      if (answer == end) continue;
      std::rotate(next, answer, answer + 1);
      result.push_back(std::move(*next++));
    }
  }
  return result;
}

}  // namespace

Text generic_tool_prompt(std::span<const Tool> tools, const CallSyntax& syntax) {
  Text text(kToolsIntroduction);
  for (const Tool& tool : tools) {
    text.append(jinja::to_json(tool_definition(tool)));
    text.append("\n");
  }
  const ToolCall example = {"123456789", "TOOL_NAME"};
  text.append("\nTo call a tool, write:\n");
  append_pattern(text, syntax.form.open + syntax.form.head, example, 0);
  text.append(R"({"KEY": VALUE})");
  append_pattern(text, syntax.form.close, example, 0);
  text.append(kToolsInstruction);
  return text;
}

std::vector<Turn> fit_tool_turns(std::vector<Turn> turns, const TemplateTraits& traits) {
  const ToolSupport& tools = traits.tools;
  if (tools.shows_results) {
    turns = with_results_after_calls(std::move(turns));
    rewrite_ids(turns, tools.syntax.ids);
  }
  if (traits.drops_text_of_calls) turns = with_text_before_calls(std::move(turns));
  if (!tools.syntax.between) turns = with_single_calls(std::move(turns));
  if (traits.reasoning_in_text) write_reasoning_as_text(turns, *traits.reasoning);
  if (!tools.shows_calls) write_calls_as_text(turns, tools.syntax);
  return tools.shows_results ? std::move(turns) : with_results_as_text(std::move(turns));
}

}  // namespace hf2q
