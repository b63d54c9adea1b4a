#include "text/chat/turns.h"

#include <algorithm>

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

void append_paragraph(Text& text, const Text& more) {
  if (text.size() > 0 && more.size() > 0) text.append("\n\n");
  text.append(more);
}

// While turns are reshaped, each image is a marker in the text. Only ours are not plain.
Text with_image_markers(const ChatMessage& message, std::string_view marker) {
  const std::string_view content = message.content;
  Text text;
  size_t done = 0;
  for (const ImagePart& image : message.images) {
    text.append(content.substr(done, image.at - done), true);
    text.append(marker);
    done = image.at;
  }
  text.append(content.substr(done), true);
  return text;
}

// Templates look for parts in a user's message. Elsewhere the markers stay in the text.
void split_at_images(Turn& turn, std::string_view marker) {
  const Text& text = turn.content;
  size_t done = 0;
  for (size_t at = 0; (at = text.bytes().find(marker, at)) != std::string::npos;
       at += marker.size()) {
    if (text.is_plain(at)) continue;
    turn.around_images.push_back(text.slice(done, at));
    done = at + marker.size();
  }
  if (done > 0) turn.around_images.push_back(text.slice(done, text.size()));
}

Turn turn_of(const ChatMessage& message, const TemplateTraits& traits) {
  const ReasoningSyntax* reasoning = traits.reasoning;
  Turn turn{.role = message.role,
            .content = with_image_markers(message, traits.image_marker),
            .calls = message.tool_calls,
            .call_id = message.tool_call_id,
            .name = message.name};
  // Given no reasoning, templates look for it in the content, and would cut an answer that only
  // mentions the closing marker.
  const bool mentions_close = reasoning && !message.content.starts_with(reasoning->open) &&
                              message.content.find(reasoning->close) != std::string::npos;
  if (message.role == ChatRole::kAssistant && (!message.reasoning.empty() || mentions_close)) {
    turn.reasoning = message.reasoning;
  }
  return turn;
}

Text generic_tool_prompt(std::span<const Tool> tools) {
  Text text(kToolsIntroduction);
  for (const Tool& tool : tools) {
    text.append(jinja::to_json(tool_definition(tool)));
    text.append("\n");
  }
  text.append(kToolsInstruction);
  return text;
}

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

std::vector<Turn> with_tools_as_text(std::vector<Turn> turns) {
  std::vector<Turn> result;
  bool follows_result = false;
  for (Turn& turn : turns) {
    write_calls_as_text(turn);
    const bool is_result = turn.role == ChatRole::kTool;
    if (is_result) {
      if (!follows_result) result.push_back({ChatRole::kUser});
      Text& text = result.back().content;
      text.append(follows_result ? "\n<tool_response>\n" : "<tool_response>\n");
      text.append(turn.content);
      text.append("\n</tool_response>");
    } else {
      result.push_back(std::move(turn));
    }
    follows_result = is_result;
  }
  return result;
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

// While the model's turn is still open, what it said before a call is shown as its reasoning.
void keep_last_turn_open(std::vector<Turn>& turns) {
  for (auto turn = turns.rbegin(); turn != turns.rend() && turn->role != ChatRole::kUser; ++turn) {
    if (turn->calls.empty() || turn->content.size() == 0) continue;
    Text reasoning(turn->reasoning.value_or(""));
    append_paragraph(reasoning, std::exchange(turn->content, {}));
    turn->reasoning = reasoning.bytes();
  }
}

void add_to_system_prompt(std::vector<Turn>& turns, const Text& text) {
  if (turns.empty() || turns[0].role != ChatRole::kSystem) {
    turns.insert(turns.begin(), {ChatRole::kSystem});
  }
  append_paragraph(turns[0].content, text);
}

// An agent that has compacted its history may have no user's message left, and a chat may open with
// the assistant's greeting. A template that refuses these is given an empty message first.
void supply_user_turn(std::vector<Turn>& turns, const TemplateTraits& traits) {
  const auto is_question = [](const Turn& turn) {
    return turn.role == ChatRole::kUser && !turn.content.bytes().starts_with("<tool_response>");
  };
  const auto first = std::find_if(turns.begin(), turns.end(),
                                  [](const Turn& turn) { return turn.role != ChatRole::kSystem; });
  const bool opens_with_user = first != turns.end() && first->role == ChatRole::kUser;
  if ((traits.user_first && !opens_with_user) ||
      (traits.needs_user && std::none_of(first, turns.end(), is_question))) {
    turns.insert(first, {ChatRole::kUser});
  }
}

std::vector<Turn> with_accepted_roles(std::vector<Turn> turns, const TemplateTraits& traits) {
  std::vector<Turn> result;
  bool takes_next = false;  // the last turn is a system prompt in a user's clothes
  for (Turn& turn : turns) {
    const bool was_system = turn.role == ChatRole::kSystem;
    if (was_system && !(result.empty() ? traits.system_role : traits.late_system)) {
      turn.role = ChatRole::kUser;
    }
    const bool can_join = !result.empty() && result.back().role == turn.role &&
                          turn.role != ChatRole::kTool && result.back().calls.empty();
    if (can_join && (takes_next || !traits.repeated_roles)) {
      append_paragraph(result.back().content, turn.content);
      result.back().calls = std::move(turn.calls);
      takes_next = false;
    } else {
      takes_next = was_system && result.empty();
      result.push_back(std::move(turn));
    }
  }
  return result;
}

}  // namespace

std::vector<Turn> fit_to_template(std::span<const ChatMessage> messages,
                                  std::span<const Tool> tools, const Text& instruction,
                                  const TemplateTraits& traits) {
  std::vector<Turn> turns;
  for (const ChatMessage& message : messages) {
    Turn turn = turn_of(message, traits);
    if (turn.role == ChatRole::kSystem && turns.size() == 1 && turns[0].role == ChatRole::kSystem) {
      append_paragraph(turns[0].content, turn.content);
    } else {
      turns.push_back(std::move(turn));
    }
  }
  if (!traits.calls) {
    turns = with_tools_as_text(std::move(turns));
    if (!tools.empty()) add_to_system_prompt(turns, generic_tool_prompt(tools));
  } else if (!traits.calls->parallel) {
    turns = with_single_calls(std::move(turns));
  }
  if (instruction.size() > 0) add_to_system_prompt(turns, instruction);
  supply_user_turn(turns, traits);
  if (traits.text_follows_results) keep_last_turn_open(turns);
  turns = with_accepted_roles(std::move(turns), traits);
  for (Turn& turn : turns) {
    if (traits.image_parts && turn.role == ChatRole::kUser)
      split_at_images(turn, traits.image_marker);
  }
  return turns;
}

}  // namespace hf2q
