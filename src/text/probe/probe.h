// Small conversations that show what a template does. Their texts start with "@", so that they can
// be found in what it renders.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "text/chat/chat_template.h"
#include "text/grammar/token_index.h"
#include "text/reply/syntax.h"

namespace hf2q {

// A template, and how it is called in every probe.
struct Probe {
  Probe with_tools() const { return {chat_template, index, dialect, true}; }

  // With a generation prompt, and with thinking on unless `variables` say otherwise. Empty if the
  // template refuses.
  std::string render(const std::vector<Turn>& turns, jinja::Dict variables = {},
                     bool add_generation_prompt = true) const;

  // What follows a user's "@ask": the generation prompt, or else the assistant's message.
  std::string generation_prompt(bool thinking = true) const;
  std::string after_ask(const Turn& reply) const;

  // `text` as far as its first stop token.
  std::string_view until_stop(std::string_view text) const;
  bool has_marker(std::string_view text) const;

  const ChatTemplate& chat_template;
  const TokenIndex& index;
  Dialect dialect;
  bool has_tools = false;  // those of kProbeToolNames
};

inline constexpr std::string_view kProbeToolNames[] = {"probe_one", "probe_two"};

// Both are described as "@description".
std::vector<Tool> probe_tools(std::string_view schema);

Turn says(ChatRole role, std::string_view text);

// A call to the tool with this index.
ToolCall probe_call(int index, std::string_view arguments,
                    CallSyntax::Ids ids = CallSyntax::Ids::kAny);
Turn result_of(const ToolCall& call);  // says "@result"

bool in_order(std::string_view text, std::initializer_list<std::string_view> parts);

// What stands before the first `part` of `text`, and after it. Each is empty if there is none.
std::string_view text_before(std::string_view text, std::string_view part);
std::string_view text_after(std::string_view text, std::string_view part);

std::string_view leading_blank(std::string_view text);

// The tag in angle or square brackets that starts `text`, or nothing.
std::string_view leading_tag(std::string_view text);

}  // namespace hf2q
