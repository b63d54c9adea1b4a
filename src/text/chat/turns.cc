#include "text/chat/turns.h"

#include <algorithm>
#include <utility>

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
  const std::optional<ReasoningSyntax>& reasoning = traits.reasoning;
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

// What the model said before a call is shown as its reasoning: always, or while its turn is open.
void move_text_to_reasoning(std::vector<Turn>& turns, bool in_last_turn_only) {
  for (auto turn = turns.rbegin(); turn != turns.rend(); ++turn) {
    if (in_last_turn_only && turn->role == ChatRole::kUser) return;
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
  const bool has_system_role =
      traits.system_role &&
      (!traits.system_needs_last_user || (!turns.empty() && turns.back().role == ChatRole::kUser));
  bool takes_next = false;  // the last turn is a system prompt in a user's clothes
  for (Turn& turn : turns) {
    const bool was_system = turn.role == ChatRole::kSystem;
    if (was_system && !(result.empty() ? has_system_role : traits.late_system)) {
      turn.role = ChatRole::kUser;
    }
    const bool can_join = !result.empty() && result.back().role == turn.role &&
                          turn.role != ChatRole::kTool && result.back().calls.empty() &&
                          (turn.calls.empty() || !traits.drops_text_of_calls);
    if (can_join && (takes_next || !traits.repeated_roles)) {
      append_paragraph(result.back().content, turn.content);
      result.back().calls = std::move(turn.calls);
      if (turn.reasoning) result.back().reasoning = std::move(turn.reasoning);
      takes_next = false;
    } else {
      takes_next = was_system && result.empty();
      result.push_back(std::move(turn));
    }
  }
  return result;
}

// Mistral's templates count only the messages that have no call or result. Where two of those would
// have one role, as when a user speaks straight after a result, the other role gets a blank one.
std::vector<Turn> with_blanks_for_alternation(std::vector<Turn> turns) {
  std::vector<Turn> result;
  ChatRole expected = ChatRole::kUser;
  const auto other = [](ChatRole role) {
    return role == ChatRole::kUser ? ChatRole::kAssistant : ChatRole::kUser;
  };
  for (Turn& turn : turns) {
    if (turn.role == ChatRole::kUser || turn.role == ChatRole::kAssistant) {
      if (turn.role != expected) result.push_back({expected, Text(" ")});
      expected = turn.calls.empty() ? other(turn.role) : turn.role;
    }
    result.push_back(std::move(turn));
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
  if (!tools.empty() && !traits.tools.shows_tools) {
    add_to_system_prompt(turns, generic_tool_prompt(tools, traits.tools.syntax));
  } else if (!tools.empty() && traits.dialect.tools_in_system) {
    add_to_system_prompt(turns, Text());
  }
  if (instruction.size() > 0) add_to_system_prompt(turns, instruction);
  supply_user_turn(turns, traits);
  if (traits.text_follows_results || traits.text_excludes_reasoning) {
    move_text_to_reasoning(turns, !traits.text_excludes_reasoning);
  }
  turns = with_accepted_roles(std::move(turns), traits);
  if (traits.skipped_in_alternation) turns = with_blanks_for_alternation(std::move(turns));
  for (Turn& turn : turns) {
    if (traits.image_parts && turn.role == ChatRole::kUser)
      split_at_images(turn, traits.image_marker);
  }
  return turns;
}

}  // namespace hf2q
