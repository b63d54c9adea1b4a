#include "text/chat/turns.h"

#include <algorithm>

#include "text/chat/tool_turns.h"

namespace hf2q {
namespace {

using jinja::Text;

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

// While the model's turn is still open, what it said before a call is shown as its reasoning.
void keep_last_turn_open(std::vector<Turn>& turns) {
  for (auto turn = turns.rbegin(); turn != turns.rend() && turn->role != ChatRole::kUser; ++turn) {
    if (turn->calls.empty() || turn->content.size() == 0) continue;
    Text reasoning(turn->reasoning.value_or(""));
    append_paragraph(reasoning, std::exchange(turn->content, {}));
    turn->reasoning = reasoning.bytes();
  }
}

bool is_empty_answer(const Turn& turn) {
  return turn.role == ChatRole::kAssistant && turn.content.size() == 0 && turn.calls.empty();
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
  if (!traits.empty_answers) std::erase_if(turns, is_empty_answer);
  turns = fit_tool_turns(std::move(turns), traits);
  if (!traits.calls && !tools.empty()) add_to_system_prompt(turns, generic_tool_prompt(tools));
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
