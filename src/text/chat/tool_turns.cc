#include "text/chat/tool_turns.h"

#include <algorithm>
#include <map>
#include <utility>

#include "text/jinja/print.h"

namespace hf2q {
namespace {

using jinja::Text;

constexpr std::string_view kToolsIntroduction = "You can call these tools:\n\n";
// It names no tag but the call's: told of <tool_response>, SmolLM2 writes its calls in that.
constexpr std::string_view kToolsInstruction =
    "\nTo call a tool, write:\n"
    "<tool_call>\n{\"name\": \"TOOL_NAME\", \"arguments\": {\"KEY\": VALUE}}\n</tool_call>\n"
    "Once you have its result, use it to answer the user. "
    "If no tool is needed, just answer.";

void write_calls_as_text(Turn& turn) {
  const CallSyntax& syntax = kHermesCalls;
  for (const ToolCall& call : std::exchange(turn.calls, {})) {
    if (turn.content.size() > 0) turn.content.append(syntax.separator);
    turn.content.append(syntax.call_open);
    turn.content.append(call.name, true);
    turn.content.append(syntax.name_close);
    turn.content.append(syntax.gap);
    turn.content.append(jinja::to_json(call_arguments(call)));
    turn.content.append(syntax.call_close);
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

std::vector<Turn> with_tools_as_text(std::vector<Turn> turns) {
  std::vector<Turn> fitted;
  bool follows_result = false;
  for (Turn& turn : turns) {
    write_calls_as_text(turn);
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

std::vector<Turn> with_text_before_calls(std::vector<Turn> turns) {
  std::vector<Turn> fitted;
  for (Turn& turn : turns) {
    if (!turn.calls.empty() && turn.content.size() > 0) {
      fitted.push_back({ChatRole::kAssistant, std::exchange(turn.content, {})});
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

Text generic_tool_prompt(std::span<const Tool> tools) {
  Text text(kToolsIntroduction);
  for (const Tool& tool : tools) {
    text.append(jinja::to_json(tool_definition(tool)));
    text.append("\n");
  }
  text.append(kToolsInstruction);
  return text;
}

std::vector<Turn> fit_tool_turns(std::vector<Turn> turns, const TemplateTraits& traits) {
  if (!traits.calls) return with_tools_as_text(std::move(turns));
  turns = with_results_after_calls(std::move(turns));
  if (traits.drops_text_of_calls) turns = with_text_before_calls(std::move(turns));
  return traits.calls->parallel ? std::move(turns) : with_single_calls(std::move(turns));
}

}  // namespace hf2q
