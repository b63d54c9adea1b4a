// Reshapes the calls and results of a conversation, so that a template loses none of them.
#pragma once

#include <span>
#include <vector>

#include "text/chat/chat_template.h"
#include "text/chat/traits.h"

namespace hf2q {

// For a template that does not show tools. It goes into the system prompt.
jinja::Text generic_tool_prompt(std::span<const Tool> tools, const CallSyntax& syntax);

std::vector<Turn> fit_tool_turns(std::vector<Turn> turns, const TemplateTraits& traits);

}  // namespace hf2q
